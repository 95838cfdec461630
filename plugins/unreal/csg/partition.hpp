// Cutting space into convex cells along a surface.
#pragma once

#include "plugins/unreal/csg/csg_state.hpp"

#include <functional>

namespace levelc::csg {

/// Cuts `space` by the fragments' planes until no fragment passes through a cell, and returns the cells that have
/// `is_solid` at their middle. A plane cuts only the cell that its fragment is in, so cuts stay near their cause.
std::vector<Polyhedron> solid_cells(Polyhedron space, std::vector<Fragment> fragments,
                                    const std::function<bool(const Vec3&)>& is_solid, CsgState& state);

}  // namespace levelc::csg
