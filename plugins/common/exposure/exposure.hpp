// How bright a level with baked light comes out. See docs/light.md.
#pragma once

#include <levelc/context.hpp>

#include <array>
#include <optional>

namespace levelc::exposure {

void check_gamma(const Value& value);

/// A writer declares these two as SECTION.gamma and SECTION.highlights.
constexpr Option gamma_option(std::string_view key, std::string_view fallback) {
    return {.key = key,
            .fallback = fallback,
            .help = "Above 1, lifts dark textures and baked light alike; auto chooses by what a player would see",
            .check = check_gamma};
}
constexpr Option highlights_option(std::string_view key) {
    return {.key = key,
            .type = OptionType::choice,
            .fallback = "auto",
            .help = "Let strong light brighten textures; auto does in a level whose gamma was raised automatically",
            .choices = "auto true false"};
}

struct Exposure {
    double gamma = 1;
    bool keeps_highlights = false;
    int least_light = 0;  // out of 255, before the gamma
};

Exposure exposure_of(const Scene& scene, std::string_view section, Context& context);

/// What each value of a colour channel becomes.
using Curve = std::array<std::uint8_t, 256>;

Curve gamma_curve(double gamma);

/// For an image that is not among the Scene's.
Image brightened(Image image, const Curve& curve);

/// A copy whose images, corners and probes are exposed as the options say; nothing if they would stay as they are.
/// The report gets SECTION.gamma, and the summary says what `auto` chose.
std::optional<Scene> exposed(const Scene& scene, std::string_view section, Context& context);

}  // namespace levelc::exposure
