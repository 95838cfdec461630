// From map units with Z up to the output's space.
#pragma once

#include <levelc/scene.hpp>

namespace levelc::passes {

/// Scales and turns everything that has a position, and keeps each texture where it is on its face.
/// Mesh corners stay on multiples of `grid`, unless that is 0.
void transform_scene(Scene& scene, double scale, UpAxis up, double grid);

}  // namespace levelc::passes
