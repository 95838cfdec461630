// Mending T-junctions, which sparkle when a fixed-point rasteriser draws them.
#pragma once

#include <levelc/scene.hpp>

namespace levelc::passes {

/// Wherever unshared edges run along each other, gives both the same corners. It moves a corner only onto
/// another that is within the seam tolerance, so the mesh stays on its grid. Triggers and props keep their shape.
/// False if edges are so heaped up that the search gave up on some.
[[nodiscard]] bool mend_cracks(Scene& scene, unsigned jobs);

}  // namespace levelc::passes
