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

}  // namespace

Shadows::Shadows(const Scene& scene, const LightKeys& keys, const Albedo& albedo)
    : polygons_(scene.mesh.polygons),
      albedo_(albedo),
      walls_(polygons_,
             [&](const Polygon& polygon) {
                 if (polygon.look == Look::sky)
                     return polygon.cell != none;
                 return polygon.look == Look::opaque && stops_light(scene, polygon) &&
                        keys.faces[polygon.entity].casts_shadow;
             }),
      cutouts_(polygons_,
               [&](const Polygon& polygon) {
                   return polygon.look == Look::cutout && stops_light(scene, polygon) &&
                          keys.faces[polygon.entity].casts_shadow && albedo.has_image(polygon.material);
               }),
      void_is_sky_(scene.brushes.empty()),
      sky_by_cell_(cells_that_see_sky(scene, void_is_sky_)) {}

double Shadows::passes_between(const Vec3& from, const Vec3& to) const {
    return walls_.is_blocked(from, to) ? 0 : passes_cutouts(from, normalized(to - from), length(to - from));
}

double Shadows::passes_from_sky(const Vec3& to, const Vec3& towards_sky) const {
    const auto hit = walls_.first_hit(to, towards_sky);
    if (hit ? polygons_[hit->polygon].look != Look::sky : !void_is_sky_)
        return 0;
    return passes_cutouts(to, towards_sky, hit ? hit->distance : Box::far);
}

/// Vertex colours cannot show single bars, so each cut-out counts by its mean over about a sample's width. The two
/// sides of a thin fence have their holes in the same places, so within that width only the first one counts.
double Shadows::passes_cutouts(const Vec3& from, const Vec3& direction, double limit) const {
    constexpr double radius = 10;
    constexpr int most_cutouts = 8;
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
