// Removing what is hidden or outside.
#pragma once

#include "framework/passes/space.hpp"
#include "framework/passes/steps.hpp"

namespace levelc::passes {

/// The profile's `optimize` section.
struct Switches {
    bool hidden, outside, require_seal, merge, run_on, cracks;
};

/// Trims the faces, and returns the spaces that polygons may run on in. Nothing if it had to give up.
std::optional<Spaces> cull(std::span<Face> faces, std::span<const Solid> solids, const Scene& scene, const Switches& on,
                           StepLog& log, Context& context);

/// The mesh as it would be now: the reader's polygons, and the kept faces.
Counts counts_with(const Scene& scene, std::span<const Face> faces);

}  // namespace levelc::passes
