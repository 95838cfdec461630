#include "plugins/common/ds/options.hpp"

#include <algorithm>
#include <cmath>

namespace levelc::lunx {

std::optional<Fog> parse_fog(std::string_view text) {
    if (trimmed(text) == "none")
        return Fog{};
    std::vector<double> numbers;
    for (const std::string_view word : split(text))
        numbers.push_back(parse_number(word).value_or(-1));
    // Some engines take a fifth number, the time for which the fog fades in.
    if ((numbers.size() != 1 && numbers.size() != 4 && numbers.size() != 5) || std::ranges::min(numbers) < 0)
        return std::nullopt;
    if (numbers.size() == 1)
        return Fog{numbers[0]};
    const double brightest = std::max({numbers[1], numbers[2], numbers[3]});
    return Fog{numbers[0], Vec3{numbers[1], numbers[2], numbers[3]} / (brightest > 1 ? std::max(brightest, 255.0) : 1)};
}

void check_fog(const Value& value) {
    if (value.text != "auto" && !parse_fog(value.text))
        throw Error(value.origin, "bad-value",
                    concat("lunx.fog must be auto, none, \"DENSITY\" or \"DENSITY R G B\", not ", excerpt(value.text)));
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
                      .fog = parse_fog(context.text("lunx.fog")),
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
