#include "framework/game/light_keys.hpp"

#include <levelc/entity.hpp>

namespace levelc::game {

std::string_view light_key(const Entity& entity, std::string_view spellings) {
    while (!spellings.empty()) {
        const std::string_view key = spellings.substr(0, spellings.find(' '));
        spellings.remove_prefix(std::min(key.size() + 1, spellings.size()));
        for (const std::string_view value : {text_of(entity, key), text_of(entity, concat('_', key))})
            if (!trimmed(value).empty())
                return trimmed(value);
    }
    return {};
}

double light_number(const Entity& entity, std::string_view spellings, double fallback) {
    return std::clamp(parse_number(light_key(entity, spellings)).value_or(fallback), -largest_light_number,
                      largest_light_number);
}

Vec3 light_color(const Entity& entity, std::string_view spellings) {
    return unit_color(parse_vector(light_key(entity, spellings)).value_or(Vec3{1, 1, 1}));
}

std::optional<bool> light_switch(const Entity& entity, std::string_view spellings) {
    const double value = light_number(entity, spellings, 0);
    return value != 0 ? std::optional(value > 0) : std::nullopt;
}

std::vector<double> light_numbers(const Entity& entity, std::string_view spellings) {
    std::vector<double> numbers;
    for (const std::string_view word : split(light_key(entity, spellings))) {
        const std::optional<double> number = parse_number(word);
        if (!number)
            break;
        numbers.push_back(std::clamp(*number, -largest_light_number, largest_light_number));
    }
    return numbers;
}

Vec3 unit_color(const Vec3& written) {
    const Vec3 color = std::max({written.x, written.y, written.z}) > 1 ? written / 255 : written;
    return {std::clamp(color.x, 0.0, 1.0), std::clamp(color.y, 0.0, 1.0), std::clamp(color.z, 0.0, 1.0)};
}

}  // namespace levelc::game
