#include "framework/game/fog.hpp"

#include <levelc/entity.hpp>

namespace levelc::game {
namespace {

/// Fog of this density hides the player's own feet, so a larger first number is a distance or a mistake.
constexpr double densest_fog = 8;

/// Out of 1, which mappers sometimes overshoot, or out of 255.
std::optional<Vec3> fog_color(std::span<const double> parts) {
    const auto [darkest, brightest] = std::ranges::minmax(parts.first(3));
    if (darkest < 0 || brightest > 255)
        return std::nullopt;
    return Vec3{parts[0], parts[1], parts[2]} / (brightest > 2 ? 255 : std::max(brightest, 1.0));
}

/// Five numbers may also be a density, a colour and a time to fade in. But a density is a fraction.
bool is_start_and_end(std::span<const double> numbers) {
    return numbers.size() == 5 && (numbers[0] <= 0 || numbers[0] >= 1) && numbers[1] > std::max(numbers[0], 2.0);
}

std::optional<Fog> fog_by_density(std::span<const double> numbers) {
    if (numbers[0] < 0 || numbers[0] > densest_fog)
        return std::nullopt;
    Fog fog{numbers[0] / 64};
    if (numbers.size() == 1)
        return fog;
    fog.color = fog_color(numbers.subspan(1));
    if (numbers.size() > 5)
        fog = {numbers[0] * 0.004, fog.color, FogCurve::exponential, numbers[5], std::clamp(numbers[4], 0.0, 1.0)};
    return fog.color ? std::optional(fog) : std::nullopt;
}

/// Some engines and mods have a key for the density, and one or three for the colour.
std::optional<Property> fog_in_parts(const Entity& world) {
    const Property* density = find_property(world, "fog_density");
    if (density == nullptr)
        return std::nullopt;
    Property whole = *density;
    for (const std::string_view key : {"fog_colour", "fog_color"})
        if (const std::string_view color = text_of(world, key); !color.empty())
            return Property{whole.key, concat(whole.value, ' ', color), whole.origin};
    const auto part = [&](std::string_view key) { return number_of(world, key).value_or(0); };
    if (const Vec3 color{part("fog_red"), part("fog_green"), part("fog_blue")}; color != Vec3{})
        append(whole.value, ' ', to_text(color));
    return whole;
}

std::optional<Property> fog_key(const Entity& world) {
    for (const std::string_view key : {"fog", "_fog"})
        if (!trimmed(text_of(world, key)).empty())
            return *find_property(world, key);
    return fog_in_parts(world);
}

}  // namespace

double thickness_at(const Fog& fog, double distance) {
    const double depth = std::max(distance - fog.start, 0.0) * fog.rate;
    if (fog.curve == FogCurve::linear)
        return fog.opacity * std::min(depth, 1.0);
    return fog.opacity * (1 - std::exp(fog.curve == FogCurve::squared ? -depth * depth : -depth));
}

double reach_of(const Fog& fog) {
    constexpr std::array full_depths{2.4, 2.4 * 2.4, 1.0};  // where a 300th of a colour is left
    return fog.rate > 0 ? fog.start + full_depths[static_cast<std::size_t>(fog.curve)] / fog.rate : Box::far;
}

std::optional<Fog> parse_fog(std::string_view text) {
    if (trimmed(text) == "none")
        return Fog{};
    std::vector<double> numbers;
    for (const std::string_view word : split(text)) {
        if (const auto number = parse_number(word))
            numbers.push_back(*number);
        else if (numbers.size() < 9)  // DarkPlaces may name an image after its nine numbers
            return std::nullopt;
    }
    if (is_start_and_end(numbers)) {
        const auto color = fog_color(std::span(numbers).subspan(2));
        return color ? std::optional(Fog{1 / (numbers[1] - numbers[0]), color, FogCurve::linear, numbers[0]})
                     : std::nullopt;
    }
    return numbers.size() == 1 || (numbers.size() >= 4 && numbers.size() <= 9) ? fog_by_density(numbers) : std::nullopt;
}

Fog fog_of(const Entity& world, Diagnostics& diagnostics) {
    const std::optional<Property> key = fog_key(world);
    if (!key)
        return {};
    if (const auto fog = parse_fog(key->value))
        return *fog;
    diagnostics.warn(key->origin, "bad-fog",
                     concat("fog must be ", fog_forms, ", such as \"0.03 0.5 0.5 0.7\", not ", excerpt(key->value),
                            "; it is left out"));
    return {};
}

}  // namespace levelc::game
