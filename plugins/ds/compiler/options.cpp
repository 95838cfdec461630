#include "plugins/ds/compiler/options.hpp"

#include <algorithm>
#include <cmath>

namespace levelc::lunx {

void check_grid(const Value& value) {
    const double step = parse_number(value.text).value_or(0);
    if (value.text != "auto" && (step < 1.0 / 4096 || step > 16))
        throw Error(value.origin, "bad-value",
                    concat("lunx.grid must be auto or a number from 1/4096 to 16, not ", excerpt(value.text)));
}

void check_fog(const Value& value) {
    if (value.text != "auto" && !game::parse_fog(value.text))
        throw Error(value.origin, "bad-value",
                    concat("lunx.fog must be auto, none, ", game::fog_forms, ", not ", excerpt(value.text)));
}

std::optional<std::array<double, 5>> camera_in(const Value& value) {
    const std::vector<std::string_view> words = split(value.text);
    if (words.empty())
        return std::nullopt;
    std::array<double, 5> numbers{};
    if (words.size() < 4 || words.size() > 5 ||
        !std::ranges::all_of(words, [](auto word) { return parse_number(word).has_value(); }))
        throw Error(value.origin, "bad-value",
                    concat("nds.camera must be \"X Y Z YAW\" or \"X Y Z YAW PITCH\", not ", excerpt(value.text)));
    std::ranges::transform(words, numbers.begin(), [](auto word) { return *parse_number(word); });
    return numbers;
}

DsOptions ds_options(Context& context) {
    const std::optional<double> grid = parse_number(context.text("lunx.grid"));
    const double wanted_step = grid.value_or(0.25) * context.number("transform.scale");
    DsOptions options{.step = std::exp2(std::clamp(std::round(std::log2(wanted_step)), -12.0, 4.0)),
                      .may_coarsen = !grid,
                      .texture_memory = context.integer("lunx.texture_memory"),
                      .palette_memory = context.integer("lunx.palette_memory"),
                      .main_memory = context.integer("lunx.main_memory"),
                      .compress = context.flag("lunx.compress"),
                      .opacity = context.number("lunx.opacity"),
                      .sky = context.flag("lunx.sky"),
                      .fog = game::parse_fog(context.text("lunx.fog")),
                      .far_limit = context.number("lunx.far"),
                      .views = static_cast<std::size_t>(context.integer("lunx.views")),
                      .reserve = context.number("lunx.reserve"),
                      .visibility = context.flag("cells.visibility"),
                      .input = context.input().id,
                      .scale_origin = context.option("transform.scale").origin,
                      .jobs = context.jobs()};
    for (const Value& name : context.option("textures.order").items)
        options.listed_textures.push_back(name.text);
    return options;
}

}  // namespace levelc::lunx
