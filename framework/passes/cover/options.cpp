#include "framework/passes/cover/options.hpp"

namespace levelc::passes {

std::span<const Option> cover_keys() {
    using enum OptionType;
    static constexpr Option keys[] = {
        {"optimize.merge", flag, "true", "Cover each plane and texture mapping with few polygons"},
        {"optimize.run_on", flag, "true", "Let merged polygons run on inside solid brushes where that saves triangles"},
        {"optimize.cracks", flag, "true", "Mend T-junctions"},
    };
    return keys;
}

CoverOptions cover_options(Context& context) {
    const bool merge = context.flag("optimize.merge");
    return {.merge = merge,
            .run_on = merge && context.flag("optimize.run_on"),
            .avoid_junctions = context.flag("optimize.cracks")};
}

}  // namespace levelc::passes
