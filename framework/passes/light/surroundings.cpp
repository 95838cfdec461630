#include "framework/passes/light/surroundings.hpp"

#include "framework/passes/light/directions.hpp"
#include "framework/passes/light/walls.hpp"

#include <levelc/geometry/plane.hpp>

#include <numeric>

namespace levelc::passes {
namespace {

constexpr std::size_t rays_around = rays_of_a_sample * phase_count;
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

/// One of the directions around +Z.
struct Heading {
    Vec3 direction;
    double weight;  // as `cosine_weighted_solid_angle`
};

const std::vector<Heading>& headings() {
    static const std::vector<Heading> all = [] {
        std::vector<Heading> made;
        for (const Vec3& direction : spread_by_angle(rays_around, 0, widest_ray))
            made.push_back({direction, cosine_weighted_solid_angle(direction)});
        return made;
    }();
    return all;
}

}  // namespace

/// Parallel rays follow each other, since they take much the same way through the tree.
void spread_rays(const Lattice& lattice, Tile tile, double reach, Fan& fan) {
    const Vec3 normal = lattice.plane.normal, lift = normal * ray_lift;
    const geometry::Basis basis = geometry::basis_of(normal);
    std::array<std::array<Index, geometry::most_rays_in_a_packet>, phase_count> samples;
    std::array<std::size_t, phase_count> counts{};
    for (const Index i : tile)
        if (const std::size_t phase = phase_of(lattice, i); lattice.samples[i].area > 0)
            samples[phase][counts[phase]++] = i;
    const std::size_t count = rays_of_a_sample * std::reduce(counts.begin(), counts.end());
    fan.rays.resize(count);
    fan.origins.resize(count);
    fan.hits.resize(count);
    const std::span<const Heading> all = headings();
    for (std::size_t next = 0, phase = 0; phase < phase_count; ++phase) {
        for (auto k = static_cast<Index>(phase); k < rays_around && counts[phase] > 0; k += phase_count) {
            const Vec3& way = all[k].direction;
            const Vec3 direction = basis.right * way.x + basis.up * way.y + normal * way.z;
            for (const Index i : std::span(samples[phase]).first(counts[phase])) {
                fan.rays[next] = {lattice.samples[i].position + lift, direction, reach};
                fan.origins[next++] = {i, k};
            }
        }
    }
}

Surroundings surroundings_of(const Lattice& lattice, const GlimpseFinder& finder, const LitWorld& world) {
    const LightKeys& keys = world.keys;
    const DirtKeys& dirt = keys.dirt;
    const double dirt_rays = std::ceil(dirt.angle / widest_ray * rays_of_a_sample);  // the first of a phase
    const double reach = keys.bounce.count > 0 || world.has_glowing_sky ? Box::far : dirt.depth;
    const double occlusion_scale = 1 / (dirt.depth * dirt_rays);
    const std::size_t count = lattice.samples.size();

    Surroundings around{.from_sky = std::vector<Vec3>(world.has_glowing_sky ? count : 0)};
    around.glimpses.resize(keys.bounce.count > 0 ? count : 0);
    std::vector<double> occlusion(count);
    each_tile(lattice, [&](Tile tile) {
        thread_local auto& fan = geometry::scratch<Fan>();
        spread_rays(lattice, tile, reach, fan);
        world.shadows.walls().first_hits(fan.rays, fan.hits);
        for (std::size_t r = 0; r < fan.rays.size(); ++r) {
            const geometry::RayHit& hit = fan.hits[r];
            const auto [i, k] = fan.origins[r];
            if (hit.polygon == none)
                continue;
            const double weight = headings()[k].weight;
            if (world.has_glowing_sky)
                around.from_sky[i] +=
                    sky_radiance(world.scene.mesh.polygons[hit.polygon], world.glows[hit.polygon], hit.distance) *
                    (weight / std::numbers::pi);
            if (k < dirt_rays * phase_count && finder.has_samples(hit.polygon))  // the sky is no wall
                occlusion[i] += (dirt.depth - std::min(hit.distance, dirt.depth)) * occlusion_scale;
            if (keys.bounce.count > 0) {
                const Glimpse seen = finder.at(fan.rays[r], hit);
                around.glimpses[i][k / phase_count] = {seen.sample, seen.share * static_cast<float>(weight)};
            }
        }
    });
    smooth(lattice, occlusion);
    around.cleanness = std::move(occlusion);
    for (double& share : around.cleanness)
        share = cleanness_for(share, dirt);
    return around;
}

}  // namespace levelc::passes
