// What an export can show beside the level.
#pragma once

#include "framework/passes/brushes/faces.hpp"

namespace levelc::passes {

/// The faces that the profile does not keep: clip, triggers, skip and the like.
Mesh tool_mesh(std::span<const Face> faces, const Scene& scene);

/// What the passes took from the kept faces.
Mesh removed_mesh(std::span<const Face> faces, const Scene& scene);

/// Adds to the Scene those of the two that the options ask for.
void add_debug_meshes(Scene& scene, std::span<const Face> faces, const BrushOptions& options);

}  // namespace levelc::passes
