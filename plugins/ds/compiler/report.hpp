// What the mapper is told of a level for the DS: the summary, the messages and the report.
#pragma once

#include "plugins/ds/compiler/frame_budget.hpp"
#include "plugins/ds/compiler/textures.hpp"

namespace levelc::lunx {

/// "64x32 colors16"
std::string storage_text(ImageSize size, Format format);

void report_textures(std::span<const TextureFit> textures, Context& context);
void report_frame_budget(const FrameBudget& budget, const Scene& scene, Context& context);

}  // namespace levelc::lunx
