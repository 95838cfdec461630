// What blocks sight: the world's opaque walls, as the surface of the open space between them.
#pragma once

#include "framework/passes/brushes/space.hpp"
#include "framework/passes/common/run.hpp"

namespace levelc::passes {

/// A convex piece of wall that faces open space.
struct Wall {
    Plane plane{};
    geometry::Winding winding{};
    double face_area = 0;  // of all that is exposed of its face
};

struct Occluders {
    std::optional<Space> space{};  // its seen leaves are the open ones; without it, all is open
    std::vector<Wall> walls{};     // together they enclose the open space, unless the level leaks
    Box bounds{};
};

/// Open space is what can be reached from a point entity; with none in the open, all that is not solid.
Occluders find_occluders(const Scene& scene, std::span<const Solid> solids, Outside outside, Run& run);

bool is_open(const Occluders& occluders, const Vec3& point);

/// Whether the whole line lies in open space.
bool is_open(const Occluders& occluders, const Vec3& from, const Vec3& to);

}  // namespace levelc::passes
