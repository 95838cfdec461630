// Which corners must have one colour, so that no seam shows between their polygons.
#pragma once

#include "framework/passes/light/walls.hpp"

namespace levelc::passes {

/// A number for each corner of each polygon, in order, counting up from 0 by first use.
std::vector<Index> shared_corners(const Scene& scene, const Walls& walls, unsigned jobs);

}  // namespace levelc::passes
