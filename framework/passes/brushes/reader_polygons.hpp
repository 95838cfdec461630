// The polygons that a reader made itself, beside or in place of brushes.
#pragma once

#include "framework/passes/brushes/options.hpp"

namespace levelc::passes {

/// Gives each its material's look, and a normal if it has none.
void classify_polygons(Scene& scene);

/// Drops those of omitted layers, and the undrawn ones that the profile does not keep.
void drop_unwanted_polygons(Scene& scene, Keep keep);

}  // namespace levelc::passes
