// How many of a level's views the DS can draw whole.
#pragma once

#include "formats/lunx/runtime/lunx.h"

#include <levelc/context.hpp>

namespace levelc::lunx {

/// Counts frames of the finished file from seeded views, for the summary and the report.
void report_frame_budget(const lunx_level& level, const Scene& scene, Context& context);

/// A full turn is 65536.
inline std::int32_t fixed_angle(double degrees) {
    return static_cast<std::int32_t>(std::lround(std::fmod(degrees, 360) / 360 * 65536));
}

}  // namespace levelc::lunx
