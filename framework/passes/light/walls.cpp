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

}  // namespace

Walls::Walls(const Scene& scene) : hulls_(scene.hulls), boxes_(boxes_of_walls(scene)) {}

const Hull* Walls::hull_at(const Vec3& point) const {
    const Hull* last = nullptr;
    boxes_.each_overlapping({point, point}, [&](Index index) {
        const Hull& hull = hulls_[index];
        const auto is_behind = [&](const Plane& plane) { return height_above(plane, point) <= 0; };
        if ((last == nullptr || hull.brush > last->brush) && std::ranges::all_of(hull.planes, is_behind))
            last = &hull;
    });
    return last;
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
