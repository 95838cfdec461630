// What an export can show beside the level.
#pragma once

#include "framework/passes/faces.hpp"

namespace levelc::passes {

/// The faces that the profile does not keep: clip, triggers, skip and the like.
Mesh tool_mesh(std::span<const Face> faces, const Scene& scene);

/// What the passes took from the kept faces.
Mesh removed_mesh(std::span<const Face> faces, const Scene& scene);

}  // namespace levelc::passes
