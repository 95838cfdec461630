// From the Scene's hulls to collision brushes.
#pragma once

#include "plugins/ds/compiler/fixed.hpp"

#include <levelc/scene.hpp>

namespace levelc::lunx {

/// Adds the brushes of one model in a tree of groups, and returns the groups.
lunx_range add_brushes(Level& level, PlaneTable& planes, const Scene& scene, std::span<const Hull*> hulls);

}  // namespace levelc::lunx
