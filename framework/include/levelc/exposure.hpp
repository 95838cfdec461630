// For a writer of baked light that lets the profile set its exposure, as SECTION.gamma and SECTION.highlights.
#pragma once

#include <levelc/context.hpp>
#include <levelc/target.hpp>

namespace levelc {

inline void check_gamma(const Value& value) {
    constexpr double least = 0.25, most = 4;
    const std::optional<double> number = parse_number(value.text);
    if (value.text != "auto" && !(number >= least && number <= most))
        throw Error(
            value.origin, "bad-option",
            concat("a gamma must be auto or a number from ", least, " to ", most, ", not ", excerpt(value.text)));
}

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

/// Call it from Writer::adjust_needs.
inline void ask_for_exposure(Target& target, std::string_view section, Context& context) {
    const std::string& highlights = context.text(concat(section, ".highlights"));
    target.gamma = parse_number(context.text(concat(section, ".gamma")));
    target.keeps_highlights = highlights == "auto" ? std::nullopt : std::optional(highlights == "true");
}

/// Gives the report SECTION.gamma, and has the summary say what `auto` chose.
inline void report_exposure(const Lighting& light, std::string_view section, Context& context) {
    const Exposure& exposure = light.exposure;
    const std::string key = concat(section, ".gamma");
    context.measure(key, concat(exposure.gamma));
    if (context.text(key) == "auto" && !light.faces.empty())
        context.summarize(concat("chose ", key, '=', exposure.gamma,
                                 exposure.keeps_highlights ? concat(", ", section, ".highlights=true") : "",
                                 exposure.least_light > 0 ? concat(", light.minimum=", exposure.least_light) : ""));
}

}  // namespace levelc
