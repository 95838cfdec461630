#include "plugins/ds/compiler/options.hpp"

#include <algorithm>
#include <cmath>

namespace levelc::lunx {

void check_fog(const Value& value) {
    if (value.text != "auto" && !game::parse_fog(value.text))
        throw Error(value.origin, "bad-value",
                    concat("lunx.fog must be auto, none, \"DENSITY\" or \"DENSITY R G B\", not ", excerpt(value.text)));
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
    const double wanted_step = context.number("lunx.grid") * context.number("transform.scale");
    DsOptions options{.step = std::exp2(std::clamp(std::round(std::log2(wanted_step)), -12.0, 4.0)),
                      .texture_memory = context.integer("lunx.texture_memory"),
                      .palette_memory = context.integer("lunx.palette_memory"),
                      .main_memory = context.integer("lunx.main_memory"),
                      .compress = context.flag("lunx.compress"),
                      .opacity = context.number("lunx.opacity"),
                      .sky = context.flag("lunx.sky"),
                      .fog = game::parse_fog(context.text("lunx.fog")),
                      .far_limit = context.number("lunx.far"),
                      .views = static_cast<std::size_t>(context.integer("lunx.views")),
                      .input = context.input().id,
                      .scale_origin = context.option("transform.scale").origin,
                      .jobs = context.jobs()};
    for (const Value& name : context.option("textures.order").items)
        options.listed_textures.push_back(name.text);
    return options;
}

}  // namespace levelc::lunx
