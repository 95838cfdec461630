// Layers that the editor omits from export.
#pragma once

#include "framework/passes/common/steps.hpp"

namespace levelc::passes {

/// Counts their brushes for the summary.
void count_omitted(const Scene& scene, StepLog& log);

/// Mappers keep notes and unfinished work there, so no writer gets to see it: the entities lose their classes and
/// keys, and materials that only their brushes had lose their names. Every index stays valid.
void forget_omitted(Scene& scene);

}  // namespace levelc::passes
