#include "framework/passes/cells/options.hpp"

namespace levelc::passes {

std::span<const Option> cell_keys() {
    using enum OptionType;
    static constexpr Option keys[] = {
        {"cells.size",
         number,
         "384",
         "The longest side of a cell, in map units; smaller cells hide more",
         {},
         64,
         65536},
        {"cells.visibility", flag, "true", "Work out which cells can be seen from each; otherwise all can"},
        {"cells.follow_walls", flag, "true",
         "Make cells of the space between the walls; otherwise a grid of them fills the level, solid too"},
    };
    return keys;
}

CellOptions cell_options(Context& context) {
    return {.size = context.number("cells.size"),
            .visibility = context.flag("cells.visibility"),
            .follow_walls = context.flag("cells.follow_walls")};
}

}  // namespace levelc::passes
