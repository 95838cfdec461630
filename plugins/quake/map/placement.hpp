// Where an external map goes: scaled, then turned, then moved, with its textures locked to its faces.
#pragma once

#include <levelc/scene.hpp>

#include <array>

namespace levelc::map {

struct Placement {
    Vec3 scale{1, 1, 1};                                             // no component is 0
    std::array<Vec3, 3> axes = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};  // where the rotation takes x, y and z
    Vec3 origin{};
};

/// From `_external_map_scale`, `_external_map_angles` or `_external_map_angle`, and `origin`.
Placement placement_of(const Entity& entity, Diagnostics& diagnostics);

void place(BrushFace& face, const Placement& placement);
void place(Polygon& polygon, const Placement& placement);

}  // namespace levelc::map
