// Removing what is hidden or outside.
#pragma once

#include "framework/passes/brushes/space.hpp"
#include "framework/passes/common/run.hpp"

namespace levelc::passes {

struct Culling {
    std::optional<Spaces> spaces = Spaces{};  // that polygons may run on in, if wanted; nothing if it gave up
    Outside outside = Outside::unused;
};

/// Trims the faces.
Culling cull(std::span<Face> faces, std::span<const Solid> solids, Scene& scene, const BrushOptions& on,
             bool wants_spaces, const ImageLookup& images, Run& run);

/// The mesh as it would be now: the reader's polygons, and the kept faces.
StepCounts counts_with(const Scene& scene, std::span<const Face> faces, unsigned jobs);

/// Counts, for the summary, the tool faces that are not kept.
void count_tool_faces(std::span<const Face> faces, StepLog& log);

}  // namespace levelc::passes
