#include "framework/passes/light/options.hpp"

namespace levelc::passes {
namespace {

void check_budget(const Value& value) {
    if (value.text != "auto" && parse_integer(value.text).value_or(-1) < 0)
        throw Error(value.origin, "bad-value",
                    concat("light.frame_vertices must be auto or a whole number from 0 on, not ", excerpt(value.text)));
}

}  // namespace

std::span<const Option> light_keys() {
    using enum OptionType;
    static constexpr Option keys[] = {
        {"light.bake", flag, "true", "Bake the level's lights into vertex colours, for formats that want them"},
        {"light.rebake", flag, "false", "Bake the lamps even of a level that brings its own light, such as a .bsp"},
        {"light.bounce", choice, "map", "Whether lit faces light others", "map true false"},
        {"light.dirt", choice, "map", "Whether corners and crevices are darker", "map true false"},
        {"light.brightness", number, "1", "Multiplies all baked light", {}, 0, 100},
        {"light.minimum", number, "0", "No baked colour is darker than this, out of 255", {}, 0, 255},
        {"light.spacing", number, "64", "Polygons this small, in map units, are never cut for light", {}, 8, 65536},
        {"light.tolerance",
         number,
         "24",
         "Polygons are cut where their shading is further off, out of 255",
         {},
         1,
         255},
        {"light.max_cuts", integer, "6000", "The most polygons to cut for light; 0 cuts none", {}, 0, 1000000},
        {.key = "light.frame_vertices",
         .fallback = "auto",
         .help = "No cut for light takes a view past about this many vertices; auto leaves it to the format",
         .check = check_budget},
        {"light.texel_size",
         number,
         "8",
         "The side of a lightmap's texel in map units, for formats that have them",
         {},
         0.5,
         1024},
        {"light.grid", number, "64", "The least distance between probes for actors; 0 for no probes", {}, 0, 65536},
    };
    return keys;
}

LightOptions light_options(Target target, Context& context) {
    if (const auto budget = parse_number(context.text("light.frame_vertices")))
        target.frame_vertices = std::max(*budget, 1.0);
    const auto forced = [&](std::string_view key) {
        return context.text(key) != "map" ? std::optional(context.flag(key)) : std::nullopt;
    };
    return {.bake = context.flag("light.bake"),
            .rebake = context.flag("light.rebake"),
            .brightness = context.number("light.brightness"),
            .minimum = context.number("light.minimum"),
            .tolerance = context.number("light.tolerance"),
            .spacing = context.number("light.spacing"),
            .texel_size = context.number("light.texel_size"),
            .max_cuts = context.integer("light.max_cuts"),
            .bounce = forced("light.bounce"),
            .dirt = forced("light.dirt"),
            .grid = context.number("light.grid"),
            .target = target};
}

}  // namespace levelc::passes
