// Baking light into a Scene that has its polygons, hulls and cells. It works in map units.
#pragma once

#include "framework/passes/common/run.hpp"
#include "framework/passes/light/options.hpp"

namespace levelc::passes {

/// Cuts polygons whose corners cannot show the light on them, worst first, while no view gets too full. The pieces
/// keep their cell; their new corners are still to be rounded, and the cracks beside them to be mended.
void subdivide_for_light(Scene& scene, const LightOptions& options, Run& run);

/// Sets the corners' colours. A level without any light stays as it is.
void bake_light(Scene& scene, const LightOptions& options, Run& run);

}  // namespace levelc::passes
