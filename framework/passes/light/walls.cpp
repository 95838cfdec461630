#include "framework/passes/light/walls.hpp"

#include "framework/passes/light/directions.hpp"

#include <levelc/entity.hpp>

namespace levelc::passes {
namespace {

std::vector<Box> boxes_of_walls(const Scene& scene) {
    const auto hides = [&](const BrushFace& face) { return scene.materials[face.material].surface.hides; };
    std::vector<Box> boxes;
    for (const Hull& hull : scene.hulls) {
        const bool is_wall = hull.contents == Contents::solid && is_static(scene.entities[hull.entity]) &&
                             hull.brush != none && std::ranges::all_of(scene.brushes[hull.brush].faces, hides);
        boxes.push_back(is_wall ? hull.bounds : Box{});
    }
    return boxes;
}

bool is_within(const Hull& hull, const Vec3& point) {
    return std::ranges::all_of(hull.planes, [&](const Plane& plane) { return height_above(plane, point) <= 0; });
}

}  // namespace

NearbyWalls::NearbyWalls(std::vector<const Hull*> hulls) : hulls_(std::move(hulls)) {
    std::ranges::sort(hulls_, std::greater(), &Hull::brush);
}

const Hull* NearbyWalls::hull_at(const Vec3& point) const {
    const auto found = std::ranges::find_if(
        hulls_, [&](const Hull* hull) { return contains(hull->bounds, point) && is_within(*hull, point); });
    return found != hulls_.end() ? *found : nullptr;
}

Walls::Walls(const Scene& scene) : hulls_(scene.hulls), boxes_(boxes_of_walls(scene)) {}

NearbyWalls Walls::within(const Box& box) const {
    std::vector<const Hull*> hulls;
    boxes_.each_overlapping(box, [&](Index index) { hulls.push_back(&hulls_[index]); });
    return NearbyWalls(std::move(hulls));
}

bool Walls::holds(const Vec3& point) const {
    bool is_held = false;
    boxes_.each_overlapping({point, point}, [&](Index index) { is_held = is_held || is_within(hulls_[index], point); });
    return is_held;
}

bool Walls::hides_edge(const Vec3& from, const Vec3& to, const Vec3& normal) const {
    constexpr double step = 8, most_steps = 512;
    const auto count = static_cast<std::size_t>(std::min(most_steps, 2 + length(to - from) / step));
    for (std::size_t i = 0; i < count; ++i)
        if (!holds(mix(from, to, middle_of_part(i, count)) + normal * ray_lift))
            return false;
    return true;
}

}  // namespace levelc::passes
