// The profile keys that decide how faces become polygons.
#pragma once

#include <levelc/context.hpp>

#include <span>

namespace levelc::passes {

/// In map units.
inline constexpr double least_tuck_depth = 0.25;

struct CoverOptions {
    bool merge = true;
    bool run_on = true;           // only with `merge`
    bool avoid_junctions = true;  // shape the polygons so that mending their cracks costs little
    bool tuck = true;             // not where rounding to pixels or to a grid would open so slight an overlap
};

std::span<const Option> cover_keys();
CoverOptions cover_options(Context& context);

}  // namespace levelc::passes
