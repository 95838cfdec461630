// What the page needs of a finished .lunx: its textures, skies and fog to draw, and its faces and cells to count.
#pragma once

#include "plugins/ds/compiler/compile.hpp"
#include "plugins/ds/html/page.hpp"

namespace levelc::html {

/// The fields `ds`, `skies` and `fog`; page/frame.mjs describes the first.
void add_ds_level(PageData& data, const lunx_level& level, const Scene& scene);

}  // namespace levelc::html
