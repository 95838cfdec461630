// How many of a level's views the DS can draw whole.
#pragma once

#include "formats/lunx/runtime/lunx.h"

#include <levelc/context.hpp>

namespace levelc::lunx {

/// Counts frames of the finished file from seeded views, for the summary and the report.
void report_frame_budget(const lunx_level& level, const Scene& scene, Context& context);

}  // namespace levelc::lunx
