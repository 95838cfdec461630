// From the Scene's hulls to collision brushes.
#pragma once

#include "plugins/ds/compiler/fixed.hpp"

#include <levelc/scene.hpp>

namespace levelc::lunx {

/// How the thin hulls of polygons are stored.
enum class PrismForm : std::uint8_t {
    planes,     // as any other brush, which is fastest to collide with
    triangles,  // in a sixth of the bytes, but only in a file of version 3
};

/// For each of the Scene's hulls, the planes that its box does not have, with its bevels.
std::vector<std::vector<Plane>> slanted_sides_of(const Scene& scene, unsigned jobs);

/// What the models of one level share.
struct CollisionWork {
    PlaneTable planes;
    std::span<const std::vector<Plane>> slanted_sides;
    std::vector<Index> skin_names;  // for each material; none until a brush has it
};

/// Adds the brushes of one model in a tree of groups, and returns the groups.
lunx_range add_brushes(Level& level, CollisionWork& work, const Scene& scene, std::span<const Hull*> hulls,
                       PrismForm form);

}  // namespace levelc::lunx
