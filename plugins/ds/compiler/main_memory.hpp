// Refusing a level that is too large for the DS's main memory, with advice that works.
#pragma once

#include "plugins/ds/compiler/options.hpp"

namespace levelc::lunx {

/// Adds a fault if the file, which has `size` bytes, is over the limit.
void check_main_memory(const Level& level, std::int64_t size, const DsOptions& options, Diagnostics& faults);

/// Throws Error if a level of polygons, as it was read, is sure to be over it. That spares the wait for its light.
void check_main_memory_early(const Scene& scene, Context& context);

}  // namespace levelc::lunx
