// Cutting space into convex cells along a surface.
#pragma once

#include "plugins/unreal_csg/workshop.hpp"

#include <functional>

namespace levelc::csg {

/// Cuts `space` by the patches' planes until no patch passes through a cell, and returns the cells that have
/// `is_solid` at their middle. A plane cuts only the cell that its patch is in, so cuts stay near their cause.
std::vector<Polyhedron> solid_cells(Polyhedron space, std::vector<Patch> patches,
                                    const std::function<bool(const Vec3&)>& is_solid, Workshop& workshop);

}  // namespace levelc::csg
