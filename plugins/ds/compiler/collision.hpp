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

/// Adds the brushes of one model in a tree of groups, and returns the groups.
lunx_range add_brushes(Level& level, PlaneTable& planes, const Scene& scene, std::span<const Hull*> hulls,
                       PrismForm form);

}  // namespace levelc::lunx
