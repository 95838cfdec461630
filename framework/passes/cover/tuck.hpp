// Avoiding T-junctions instead of mending them.
#pragma once

#include "framework/passes/cover/districts.hpp"

namespace levelc::passes {

/// Moves and adds vertices, inside solid only, wherever the regions then need fewer triangles once mended.
void tuck_edges(Network& network, const Districts& districts, unsigned jobs);

}  // namespace levelc::passes
