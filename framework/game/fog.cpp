#include "framework/game/fog.hpp"

#include <levelc/entity.hpp>

namespace levelc::game {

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

Fog fog_of(const Entity& world, Diagnostics& diagnostics) {
    for (const std::string_view key : {"fog", "_fog"}) {
        const Property* property = find_property(world, key);
        if (property == nullptr || trimmed(property->value).empty())
            continue;
        if (const auto fog = parse_fog(property->value))
            return *fog;
        diagnostics.warn(property->origin, "bad-fog",
                         concat("fog must be \"DENSITY\" or \"DENSITY R G B\", such as \"0.03 0.5 0.5 0.7\", not ",
                                excerpt(property->value), "; it is left out"));
    }
    return {};
}

}  // namespace levelc::game
