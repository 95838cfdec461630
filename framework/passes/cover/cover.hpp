// The cheapest cover: few polygons that show all that is left of the faces.
#pragma once

#include "framework/passes/brushes/space.hpp"
#include "framework/passes/common/run.hpp"
#include "framework/passes/cover/options.hpp"

namespace levelc::passes {

/// Puts polygons for the faces into the mesh, before the reader's own, of which those that are pieces of faces count
/// as faces. Without spaces, each piece stays as it is.
void add_cover(Scene& scene, std::span<const Face> faces, std::span<const Vec2> periods,
               const std::optional<Spaces>& spaces, const CoverOptions& options, Run& run);

}  // namespace levelc::passes
