// The polygons that a reader made itself, beside or in place of brushes.
#pragma once

#include "framework/passes/brushes/options.hpp"
#include "framework/passes/materials/classify.hpp"

namespace levelc::passes {

/// Gives each, and each of the models', its look and opacity, and a normal if it has none.
void classify_polygons(Scene& scene, const Classification& classes);

/// Drops those of omitted layers, and the undrawn ones that the profile does not keep. A patch that a rule makes
/// two-sided gets its back.
void drop_unwanted_polygons(Scene& scene, Keep keep);

}  // namespace levelc::passes
