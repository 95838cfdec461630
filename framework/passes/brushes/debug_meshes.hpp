// What an export can show beside the level.
#pragma once

#include "framework/passes/brushes/uncovered.hpp"

namespace levelc::passes {

/// Adds to the Scene what the options ask for: "tools", the faces that the profile does not keep, and "removed", what
/// was taken from the others. For an inspection, "hidden" and "outside" stand in place of "removed".
void add_debug_meshes(Scene& scene, std::span<const Face> faces, const BrushOptions& options);

/// Adds "hidden" and "outside", which only the culling can tell apart.
void add_removed_meshes(Scene& scene, std::span<const Face> faces, std::span<const Uncovered> uncovered);

}  // namespace levelc::passes
