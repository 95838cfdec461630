#include "framework/passes/light/surroundings.hpp"

#include "framework/passes/light/directions.hpp"
#include "framework/passes/light/walls.hpp"

#include <levelc/geometry/plane.hpp>

namespace levelc::passes {
namespace {

constexpr std::size_t rays_around = 12 * phase_count;
constexpr double widest_ray = 88;  // degrees from the normal

/// What a ray of the set stands for in one phase, times the cosine at which it arrives. Equal steps of the angle from
/// the normal cover rings whose size goes with its sine.
double cosine_weighted_solid_angle(const Vec3& ray) {
    return 2 * std::numbers::pi * radians(widest_ray) * phase_count / rays_around * ray.z *
           std::sqrt(1 - ray.z * ray.z);
}

double cleanness_for(double occlusion, const DirtKeys& dirt) {
    return 1 - std::min(std::pow(std::clamp(occlusion, 0.0, 1.0), dirt.gain) * dirt.scale, 1.0);
}

}  // namespace

std::optional<Glimpse> glimpse_of(std::span<const Lattice> all, const Vec3& start, const Vec3& direction,
                                  const geometry::RayHit& hit, const BounceKeys& bounce) {
    constexpr double strength = 0.5;
    const Lattice& seen = all[hit.polygon];
    if (seen.samples.empty() || dot(seen.plane.normal, direction) >= 0)
        return std::nullopt;
    const Vec3 point = start + direction * hit.distance;
    const std::size_t sample = sample_at(seen, point);
    // A thin wall may run through the sample's area, with the sample in the other room.
    if (const Index wall = seen.samples[sample].wall; wall != none && height_above(all[wall].plane, point) < 0)
        return std::nullopt;
    const double nearness = hit.distance < bounce.nearest ? hit.distance / bounce.nearest : 1;
    return Glimpse{.lattice = hit.polygon,
                   .sample = static_cast<Index>(sample),
                   .share = static_cast<float>(strength * nearness * nearness)};
}

Surroundings surroundings_of(const Lattice& lattice, std::span<const Lattice> all, const LitWorld& world) {
    const LightKeys& keys = world.keys;
    static const std::vector<Vec3> rays = spread_by_angle(rays_around, 0, widest_ray);
    const DirtKeys& dirt = keys.dirt;
    const double dirt_rays = std::ceil(dirt.angle / widest_ray * rays_around / phase_count);  // the first of a phase
    const double reach = keys.bounce.count > 0 || world.has_glowing_sky ? Box::far : dirt.depth;
    const Vec3& normal = lattice.plane.normal;
    const geometry::Basis basis = geometry::basis_of(normal);

    Surroundings around{.from_sky = std::vector<Vec3>(lattice.samples.size())};
    std::vector<double> occlusion(lattice.samples.size());
    for (Index i = 0; i < lattice.samples.size(); ++i) {
        const Vec3 start = lattice.samples[i].position + normal * ray_lift;
        for (std::size_t k = phase_of(lattice, i); k < rays.size() && lattice.samples[i].area > 0; k += phase_count) {
            const Vec3 direction = basis.right * rays[k].x + basis.up * rays[k].y + normal * rays[k].z;
            const auto hit = world.shadows.first_hit(start, direction, reach);
            if (hit && world.has_glowing_sky)
                around.from_sky[i] +=
                    sky_radiance(world.scene.mesh.polygons[hit->polygon], world.glows[hit->polygon], hit->distance) *
                    (cosine_weighted_solid_angle(rays[k]) / std::numbers::pi);
            if (!hit || all[hit->polygon].samples.empty())  // the sky is no wall
                continue;
            if (static_cast<double>(k) < dirt_rays * phase_count)
                occlusion[i] += std::max(1 - hit->distance / dirt.depth, 0.0) / dirt_rays;
            if (const auto seen =
                    keys.bounce.count > 0 ? glimpse_of(all, start, direction, *hit, keys.bounce) : std::nullopt)
                around.glimpses.push_back({i, seen->lattice, seen->sample,
                                           seen->share * static_cast<float>(cosine_weighted_solid_angle(rays[k]))});
        }
    }
    around.glimpses.shrink_to_fit();
    smooth(lattice, occlusion);
    for (const double share : occlusion)
        around.cleanness.push_back(cleanness_for(share, dirt));
    return around;
}

}  // namespace levelc::passes
