// What a .lun cannot carry, as JSON. See docs/exports.md.
#pragma once

#include "plugins/tables/rows/keys.hpp"

#include <levelc/plugin.hpp>

namespace levelc::json {

inline constexpr Option options[] = {tables::defaults_option};

void adjust_needs(Needs& needs, const Scene& scene, Context& context);

/// Of a Scene that is no "level", it lists the entities as read.
void write(const Scene& scene, WriteContext& context);

}  // namespace levelc::json
