#include "framework/passes/brushes/options.hpp"

namespace levelc::passes {

std::span<const Option> brush_keys() {
    using enum OptionType;
    static constexpr Option keys[] = {
        {"mesh.keep", choice, "drawn", "Which faces count: drawn ones, also clip and skip, or every one",
         "drawn touchable all"},
        {"optimize.hidden", flag, "true", "Remove what other brushes cover"},
        {"optimize.outside", flag, "true", "Remove what cannot be reached from the point entities"},
        {"optimize.require_seal", flag, "false", "Make a leak an error, with a .pts trail"},
        {"debug.color", choice, "none", "Colour an export's polygons by their owner", "none brush entity cell"},
        {"debug.tools", flag, "false", "Add the tool brushes to an export as an object of their own"},
        {"debug.removed", flag, "false", "Add the removed faces to an export as an object of their own"},
    };
    return keys;
}

BrushOptions brush_options(Context& context) {
    const std::string& keep = context.text("mesh.keep");
    return {.keep = keep == "all"     ? Keep::all
                    : keep == "drawn" ? Keep::drawn
                                      : Keep::touchable,
            .hidden = context.flag("optimize.hidden"),
            .outside = context.flag("optimize.outside"),
            .require_seal = context.flag("optimize.require_seal"),
            .show_tools = context.flag("debug.tools"),
            .show_removed = context.flag("debug.removed"),
            .see_through = context.flag("textures.see_through")};
}

}  // namespace levelc::passes
