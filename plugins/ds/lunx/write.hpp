// The writer of .lunx files.
#pragma once

#include "plugins/ds/compiler/compile.hpp"

#include <levelc/plugin.hpp>

namespace levelc::lunx {

/// Refuses a level that is far too large before any time goes into it.
void prepare_for_lunx(Needs& needs, const Scene& scene, Context& context);

/// Checks the file against the profile's limits, and reports its sizes and its frame budget.
Words compile_level(const Scene& scene, WriteContext& context);

void write_lunx(const Scene& scene, WriteContext& context);

}  // namespace levelc::lunx
