// The level's materials, and the textures that they became.
#pragma once

#include "plugins/ds/compiler/compile.hpp"
#include "plugins/ds/html/page.hpp"

namespace levelc::html {

/// Adds the fields `materials` and `textures`. The textures are the DS's, or the source images if `compiled` has no
/// file. Returns, for each material, the share of its texture that one of its texels is.
std::vector<Vec2> add_materials(PageData& data, const Scene& scene, const lunx::CompiledLevel& compiled,
                                const lunx::DsOptions& options);

}  // namespace levelc::html
