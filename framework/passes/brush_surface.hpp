// From solids to the polygons that the profile wants of them.
#pragma once

#include "framework/passes/solids.hpp"
#include "framework/passes/steps.hpp"

namespace levelc::passes {

/// Puts the solids' polygons into the mesh, before any that the reader made, and fills in the debug meshes.
void build_surface(Scene& scene, std::span<const Solid> solids, std::span<const Vec2> periods, StepLog& log,
                   Context& context);

}  // namespace levelc::passes
