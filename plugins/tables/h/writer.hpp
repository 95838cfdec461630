// What a .lun cannot carry, as a C header of constant tables. See docs/exports.md.
#pragma once

#include "plugins/tables/rows/keys.hpp"

#include <levelc/plugin.hpp>

namespace levelc::h {

inline constexpr Option options[] = {
    tables::defaults_option,
    {.key = "h.prefix", .help = "What the tables' names start with; by default the name of the output file"},
};

void write(const Scene& scene, WriteContext& context);

}  // namespace levelc::h
