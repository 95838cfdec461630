// A probe collects what arrives from all sides. Its direction is their mean, by brightness, and its colour is what a
// surface that faces that way would get, without dirt.
#include "framework/passes/light/probes.hpp"

#include "framework/game/shades.hpp"
#include "framework/passes/light/directions.hpp"

#include <levelc/geometry/views.hpp>

namespace levelc::passes {
namespace {

constexpr double most_probes = 16384;

/// Its probes stand in the middles of cubes that cover the box, so few of them lie right on a wall.
LightProbeGrid grid_over(const Box& box, double least_spacing) {
    const Vec3 size = box.max - box.min;
    double spacing = least_spacing;
    const auto count_for = [&](double side) { return std::max(1.0, std::ceil(side / spacing)); };
    while (count_for(size.x) * count_for(size.y) * count_for(size.z) > most_probes)
        spacing += least_spacing / 4 * std::ceil(spacing / (4 * least_spacing));
    LightProbeGrid grid{.spacing = grey(spacing)};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        grid.counts[axis] = static_cast<Index>(count_for(size[axis]));
        grid.origin[axis] = centre(box)[axis] - (grid.counts[axis] - 1) * spacing / 2;
    }
    grid.probes.resize(std::size_t{grid.counts[0]} * grid.counts[1] * grid.counts[2]);
    return grid;
}

constexpr std::size_t rays_of_a_probe = 32;

struct Panorama {
    std::array<geometry::Ray, rays_of_a_probe> rays{};
    std::array<geometry::RayHit, rays_of_a_probe> hits{};
};

Panorama panorama_from(const Vec3& point, const Shadows& shadows) {
    static const std::vector<Vec3> directions = spread_over_sphere(rays_of_a_probe);
    Panorama panorama;
    for (std::size_t k = 0; k < rays_of_a_probe; ++k)
        panorama.rays[k] = {point, directions[k]};
    shadows.walls().first_hits(panorama.rays, panorama.hits);
    return panorama;
}

/// What comes from glowing skies, and from the walls if light bounces.
void add_gathered_arrivals(const LitWorld& world, const GlimpseFinder& finder, const SampleColors& reflected,
                           const Vec3& point, std::vector<Arrival>& arrivals) {
    constexpr double solid_angle = 4 * std::numbers::pi / rays_of_a_probe;
    const Panorama panorama = panorama_from(point, world.shadows);
    for (std::size_t k = 0; k < rays_of_a_probe; ++k) {
        const geometry::Ray& ray = panorama.rays[k];
        const geometry::RayHit& hit = panorama.hits[k];
        if (hit.polygon == none)
            continue;
        if (const Vec3 sky =
                sky_radiance(world.scene.mesh.polygons[hit.polygon], world.glows[hit.polygon], hit.distance);
            sky != Vec3{})
            arrivals.push_back({sky * (solid_angle / std::numbers::pi), ray.direction, 1});
        if (const Glimpse seen = finder.at(ray, hit); seen.share > 0 && !reflected.empty())
            arrivals.push_back({reflected[seen.sample] * (seen.share * solid_angle), ray.direction, 1});
    }
}

LightProbe probe_for(std::span<const Arrival> arrivals, const LightKeys& keys, Vec3 minimum) {
    constexpr double least_agreement = 0.1;  // below it, the light comes from all sides
    Vec3 pull;
    double sum = 0;
    for (const Arrival& arrival : arrivals) {
        const double brightness = arrival.is_minimum ? 0 : std::max(luma_of(arrival.color), 0.0);
        pull += arrival.towards * brightness;
        sum += brightness;
    }
    const bool has_direction = length(pull) > least_agreement * sum;
    const Vec3 facing = pull != Vec3{} ? normalized(pull) : Vec3{0, 0, 1};
    Vec3 total = keys.ambient;
    for (const Arrival& arrival : arrivals) {
        if (arrival.is_minimum)
            minimum = greater_of(minimum, arrival.color);
        else
            total += arrival.color * incidence(arrival.towards, arrival.angle_scale, facing);
    }
    return {.color = dimmed({}, factor_for(keys, greater_of(minimum, total))),
            .direction = has_direction && luma_of(total) > luma_of(minimum) ? facing : Vec3{}};
}

/// Where no lamps are known, a probe has the mean light of the walls around it, of which the near ones count most.
/// Walls that are bright face the light, so their normals tell its direction.
LightProbe probe_among_walls(const LitWorld& world, std::span<const Lattice> lattices, const GlimpseFinder& finder,
                             const Vec3& point) {
    constexpr double near_enough = 64;
    Vec3 sum, pull, even_pull;
    double weights = 0;
    const Panorama panorama = panorama_from(point, world.shadows);
    for (std::size_t k = 0; k < rays_of_a_probe; ++k) {
        const geometry::RayHit& hit = panorama.hits[k];
        const Glimpse seen = finder.at(panorama.rays[k], hit);
        if (seen.share == 0)
            continue;
        const Lattice& wall = lattices[hit.polygon];
        const Sample& sample = wall.samples[seen.sample - wall.first_sample];
        if (sample.area == 0)
            continue;
        const double weight = 1 / std::pow(std::max(hit.distance, near_enough), 2);
        sum += sample.factor * weight;
        pull += wall.plane.normal * (luma_of(sample.factor) * weight);
        even_pull += wall.plane.normal * weight;
        weights += weight;
    }
    if (weights == 0)
        return {.color = {0, 0, 0}, .buried = true};
    pull = pull - even_pull * (luma_of(sum) / weights);
    return {.color = dimmed({}, sum / weights),
            .direction = length(pull) > luma_of(sum) / 20 ? normalized(pull) : Vec3{}};
}

/// Calls `probe_at(point, cell)` for each place in open space.
template <class ProbeAt>
LightProbeGrid probe_grid(const LitWorld& world, double spacing, Run& run, const ProbeAt& probe_at) {
    const Box bounds = geometry::mesh_bounds(world.scene.mesh);
    if (spacing <= 0 || is_empty(bounds) || !is_finite(bounds.max - bounds.min))
        return {};
    LightProbeGrid grid = grid_over(bounds, std::max(spacing, 1.0));
    parallel_with_progress(grid.probes.size(), "light probes", run, [&](std::size_t i) {
        const std::size_t row = i / grid.counts[0], x = i % grid.counts[0], y = row % grid.counts[1],
                          z = row / grid.counts[1];
        const Vec3 point = grid.origin + tinted(grid.spacing, {static_cast<double>(x), static_cast<double>(y),
                                                               static_cast<double>(z)});
        const Index cell = geometry::cell_at(world.scene.cell_tree, point);
        const bool is_buried = (cell == none && !world.scene.cell_tree.empty()) || world.walls.holds(point);
        grid.probes[i] = is_buried ? LightProbe{.color = {0, 0, 0}, .buried = true} : probe_at(point, cell);
    });
    return grid;
}

}  // namespace

LightProbeGrid probe_light(const LitWorld& world, const GlimpseFinder& finder, const SampleColors& reflected,
                           double spacing, Run& run) {
    return probe_grid(world, spacing, run, [&](const Vec3& point, Index cell) {
        std::vector<Arrival> arrivals;
        const Receiver receiver{.position = point};
        world.direct.find_arrivals(world.direct.sources_for(cell, {point, point}, {}), {&receiver, 1}, arrivals);
        if (!reflected.empty() || world.has_glowing_sky)
            add_gathered_arrivals(world, finder, reflected, point, arrivals);
        return probe_for(arrivals, world.keys, world.keys.minimum);
    });
}

LightProbeGrid probe_walls(const LitWorld& world, std::span<const Lattice> lattices, const GlimpseFinder& finder,
                           double spacing, Run& run) {
    return probe_grid(world, spacing, run, [&](const Vec3& point, Index /*cell*/) {
        return probe_among_walls(world, lattices, finder, point);
    });
}

}  // namespace levelc::passes
