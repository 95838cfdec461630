// A probe collects what arrives from all sides. Its direction is their mean, by brightness, and its colour is what a
// surface that faces that way would get, without dirt.
#include "framework/passes/light/probes.hpp"

#include "framework/passes/light/directions.hpp"
#include "framework/passes/light/shades.hpp"
#include "framework/passes/light/surroundings.hpp"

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

void add_bounced_arrivals(const LitWorld& world, std::span<const Lattice> lattices, const SampleColors& reflected,
                          const Vec3& point, std::vector<Arrival>& arrivals) {
    static const std::vector<Vec3> rays = spread_over_sphere(32);
    const double solid_angle = 4 * std::numbers::pi / static_cast<double>(rays.size());
    for (const Vec3& ray : rays)
        if (const auto hit = world.shadows.first_hit(point, ray))
            if (const auto seen = glimpse_of(lattices, point, ray, *hit))
                arrivals.push_back({reflected[seen->lattice][seen->sample] * (seen->share * solid_angle), ray, 1});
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
    Vec3 total;
    for (const Arrival& arrival : arrivals) {
        if (arrival.is_minimum)
            minimum = greater_of(minimum, arrival.color);
        else
            total += arrival.color * incidence(arrival.towards, arrival.angle_scale, facing);
    }
    return {.color = dimmed({}, factor_for(keys, greater_of(minimum, total))),
            .direction = has_direction && luma_of(total) > luma_of(minimum) ? facing : Vec3{}};
}

}  // namespace

LightProbeGrid probe_light(const LitWorld& world, std::span<const Lattice> lattices, const SampleColors& reflected,
                           double spacing, Run& run) {
    const Box bounds = geometry::mesh_bounds(world.scene.mesh);
    if (spacing <= 0 || is_empty(bounds) || !is_finite(bounds.max - bounds.min))
        return {};
    LightProbeGrid grid = grid_over(bounds, std::max(spacing, 1.0));
    const Vec3 minimum = world.keys.minimum;

    parallel_with_progress(grid.probes.size(), "light probes", run, [&](std::size_t i) {
        const std::size_t row = i / grid.counts[0], x = i % grid.counts[0], y = row % grid.counts[1],
                          z = row / grid.counts[1];
        const Vec3 point = grid.origin + tinted(grid.spacing, {static_cast<double>(x), static_cast<double>(y),
                                                               static_cast<double>(z)});
        const Index cell = geometry::cell_at(world.scene.cell_tree, point);
        if ((cell == none && !world.scene.cell_tree.empty()) || world.walls.holds(point)) {
            grid.probes[i] = {.color = {0, 0, 0}, .buried = true};
            return;
        }
        std::vector<Arrival> arrivals;
        world.direct.find_arrivals(world.direct.sources_for(cell, {point, point}, {}), {.position = point}, arrivals);
        if (!reflected.empty())
            add_bounced_arrivals(world, lattices, reflected, point, arrivals);
        grid.probes[i] = probe_for(arrivals, world.keys, minimum);
    });
    return grid;
}

}  // namespace levelc::passes
