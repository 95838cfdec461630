#include "framework/passes/light/shadows.hpp"

namespace levelc::passes {
namespace {

std::vector<bool> cells_that_see_sky(const Scene& scene, bool all) {
    std::vector<bool> has_sky(scene.cells.size(), all), sees_sky;
    for (const Polygon& polygon : scene.mesh.polygons)
        if (polygon.look == Look::sky && polygon.cell != none)
            has_sky[polygon.cell] = true;
    for (const Cell& cell : scene.cells)
        sees_sky.push_back(all || std::ranges::any_of(cell.visible, [&](Index seen) { return has_sky[seen]; }));
    return sees_sky;
}

bool lets_sky_in(const Polygon& polygon) { return polygon.look == Look::sky && polygon.cell != none; }

}  // namespace

Shadows::Shadows(const Scene& scene, const LightKeys& keys, const Albedo& albedo)
    : polygons_(scene.mesh.polygons),
      albedo_(albedo),
      walls_(polygons_,
             [&](const Polygon& polygon) {
                 return lets_sky_in(polygon) || (polygon.look == Look::opaque && stops_light(scene, polygon) &&
                                                 keys.faces[polygon.entity].casts_shadow);
             }),
      cutouts_(polygons_,
               [&](const Polygon& polygon) {
                   return polygon.look == Look::cutout && stops_light(scene, polygon) &&
                          keys.faces[polygon.entity].casts_shadow && albedo.has_image(polygon.material);
               }),
      skies_(polygons_, lets_sky_in),
      void_is_sky_(scene.brushes.empty()),
      sky_by_cell_(cells_that_see_sky(scene, void_is_sky_)) {}

geometry::RaySet Shadows::aim_at_sky(std::span<geometry::Ray> packet) const {
    std::array<geometry::RayHit, geometry::most_rays_in_a_packet> hits;
    skies_.first_hits_of_packet(packet, std::span(hits).first(packet.size()));
    geometry::RaySet arriving = 0;
    for (std::size_t i = 0; i < packet.size(); ++i) {
        const bool hits_sky = hits[i].polygon != none;
        packet[i].limit = hits_sky ? hits[i].distance : Box::far;
        arriving |= (hits_sky || void_is_sky_ ? 1U : 0U) << i;
    }
    return arriving;
}

/// Vertex colours cannot show single bars, so each cut-out counts by its mean over about a sample's width. The two
/// sides of a thin fence have their holes in the same places, so within that width only the first one counts.
double Shadows::passes_cutouts(const geometry::Ray& ray) const {
    constexpr double radius = 10;
    constexpr int most_cutouts = 8;
    const Vec3 &from = ray.from, direction = normalized(ray.direction);
    const double limit = ray.limit * length(ray.direction);
    double share = 1, travelled = 0;
    for (int count = 0; count < most_cutouts && travelled < limit && share > 0; ++count) {
        const auto hit = cutouts_.first_hit(from + direction * travelled, direction, limit - travelled);
        if (!hit)
            break;
        travelled += hit->distance;
        share *= 1 - albedo_.texel_near(polygons_[hit->polygon], from + direction * travelled, radius).opacity;
        travelled += 2 * radius;
    }
    return share;
}

}  // namespace levelc::passes
