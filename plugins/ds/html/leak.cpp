// In a level that leaks, inside and outside are one space, so the hole can only be told by how much of the void is in
// sight: next to none from a room, and half of all directions from just outside a flat wall.
#include "plugins/ds/html/leak.hpp"

#include <levelc/contract.hpp>
#include <levelc/geometry/rays.hpp>

#include <numbers>

namespace levelc::html {
namespace {

/// Points about 8 map units apart. A trail that is very long gets longer steps.
std::vector<Vec3> steps_along(std::span<const Vec3> trail, double scale) {
    constexpr double most_steps = 4096;
    double whole = 0;
    for (std::size_t i = 1; i < trail.size(); ++i)
        whole += length(trail[i] - trail[i - 1]);
    const double stride = std::max(8 * scale, whole / most_steps);
    std::vector<Vec3> steps{trail[0]};
    for (std::size_t i = 1; i < trail.size(); ++i) {
        const int count = static_cast<int>(std::ceil(length(trail[i] - trail[i - 1]) / stride));
        for (int k = 1; k <= count; ++k)
            steps.push_back(mix(trail[i - 1], trail[i], 1.0 * k / count));
    }
    return steps;
}

/// The share of all directions in which nothing is hit. The rays lie on a Fibonacci spiral, which spreads them evenly.
double void_in_sight(const geometry::RayCaster& walls, const Vec3& eye) {
    constexpr int rays = 256;
    int escaped = 0;
    for (int i = 0; i < rays; ++i) {
        const double z = 1 - (2.0 * i + 1) / rays, radius = std::sqrt(1 - z * z);
        const double turn = 2 * std::numbers::pi * std::numbers::phi * i;
        escaped += walls.first_hit(eye, {radius * std::cos(turn), radius * std::sin(turn), z}) ? 0 : 1;
    }
    return 1.0 * escaped / rays;
}

}  // namespace

Vec3 hole_on(std::span<const Vec3> trail, const Layers& layers, const Scene& scene) {
    LEVELC_ASSERT(!trail.empty());
    // A wall seals whether it is drawn or not, so these are the brushes' own faces.
    const geometry::RayCaster walls(layers.sources.polygons, [&](const Polygon& face) {
        const Role role = scene.entities[face.entity].role;
        return scene.materials[face.material].surface.seals && role != Role::object && role != Role::detail;
    });
    // Beside the hole the share rises with each step. It peaks lower where the way out is a gap between rooms.
    constexpr double near_a_hole = 0.08, in_a_hole = 0.4;
    Vec3 hole = trail.back();
    double most = 0;
    for (const Vec3& step : steps_along(trail, scene.scale)) {
        const double share = void_in_sight(walls, step);
        if (most >= in_a_hole || (most >= near_a_hole && share < 0.75 * most))
            break;
        if (share > most) {
            hole = step;
            most = share;
        }
    }
    return hole;
}

}  // namespace levelc::html
