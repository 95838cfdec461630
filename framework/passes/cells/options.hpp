// The profile keys `cells.*`.
#pragma once

#include <levelc/context.hpp>

#include <span>

namespace levelc::passes {

struct CellOptions {
    double size = 384;  // in map units
    bool visibility = true, follow_walls = true;
};

std::span<const Option> cell_keys();
CellOptions cell_options(Context& context);

}  // namespace levelc::passes
