// The inspector: a level and all that the compiler found out about it, as one web page. See docs/inspector.md.
#pragma once

#include "plugins/ds/compiler/compile.hpp"

namespace levelc::html {

/// The DS's, so that the page shows and counts the very polygons of the .lunx.
inline constexpr Needs page_needs = [] {
    Needs needs = lunx::ds_needs;
    needs.inspection = true;
    return needs;
}();

/// What would fail a .lunx is only a warning here, since that is when the page is needed.
void write_page(const Scene& scene, WriteContext& context);

}  // namespace levelc::html
