// Avoiding T-junctions instead of mending them. An edge that is tucked a little way into the wall that it meets
// shares no line with that wall, so it cannot crack and needs none of the wall's corners.
#pragma once

#include "framework/passes/cover/run_on.hpp"

namespace levelc::passes {

/// Moves and adds vertices, inside solid only, wherever the regions then need fewer triangles once mended.
void tuck_edges(std::span<Region> regions, unsigned jobs);

}  // namespace levelc::passes
