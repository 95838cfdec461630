#include "framework/game/texture_lights.hpp"

#include "framework/game/light_keys.hpp"
#include "framework/game/shades.hpp"

#include <levelc/encoding.hpp>
#include <levelc/entity.hpp>

namespace levelc::game {
namespace {

/// Those that are missing are 0.
using Arguments = std::array<double, 7>;

Arguments numbers_in(std::string_view arguments) {
    Arguments numbers{};
    const std::vector<std::string_view> words = split(arguments);
    for (std::size_t i = 0; i < std::min(words.size(), numbers.size()); ++i)
        numbers[i] = std::clamp(parse_number(words[i]).value_or(0), -largest_light_number, largest_light_number);
    return numbers;
}

/// q3map2 takes only the hue of a light's colour.
Vec3 at_full_strength(const Vec3& color) {
    const Vec3 positive = greater_of(color, {});
    return peak_of(positive) > 0 ? positive / peak_of(positive) : grey(1);
}

Vec3 color_of_shader(const TextureFacts& shader, const MeanColorOf& mean_color_of) {
    if (const auto given = shader_arguments(shader, "q3map_lightrgb")) {
        const Arguments rgb = numbers_in(*given);
        return at_full_strength({rgb[0], rgb[1], rgb[2]});
    }
    std::vector<std::string> images = shader.images;
    if (const auto image = shader_arguments(shader, "q3map_lightimage"))
        images.emplace(images.begin(), *image);
    return at_full_strength(mean_color_of(images));
}

/// Red, green, blue, strength, then the yaw and the height of the sun, and its spread.
void add_shader_sun(LightSources& sources, const Arguments& numbers) {
    const auto [red, green, blue, strength, yaw, height, spread] = numbers;
    if (strength > 0)
        sources.suns.push_back({.direction = -forward_of({.pitch = -height, .yaw = yaw}),
                                .color = at_full_strength({red, green, blue}),
                                .strength = strength,
                                .angle_scale = 1,
                                .penumbra = spread});
}

}  // namespace

std::optional<std::string_view> shader_arguments(const TextureFacts& shader, std::string_view keyword) {
    for (std::size_t i = shader.words.size(); i-- > 0;)
        if (const std::string_view word = shader.words[i]; word.substr(0, word.find(' ')) == keyword)
            return trimmed(word.substr(keyword.size()));
    return std::nullopt;
}

void add_shader_lights(LightSources& sources, std::string_view texture, const TextureFacts& shader, bool with_suns,
                       const MeanColorOf& mean_color_of) {
    for (const std::string_view word : shader.words) {
        const std::string_view keyword = word.substr(0, word.find(' '));
        const Arguments numbers = numbers_in(word.substr(keyword.size()));
        if (with_suns && (keyword == "q3map_sun" || keyword == "q3map_sunext"))
            add_shader_sun(sources, numbers);
        else if (keyword == "q3map_skylight" && numbers[0] > 0)
            sources.domes.push_back({.color = color_of_shader(shader, mean_color_of) * numbers[0], .angle_scale = 1});
    }

    const double value = numbers_in(shader_arguments(shader, "q3map_surfacelight").value_or(""))[0];
    if (value <= 0)
        return;
    const LightModel& model = sources.model;
    TextureLight light{.texture = std::string(texture),
                       .radiance = color_of_shader(shader, mean_color_of) * (value * model.shader_glow),
                       .backsplash = model.backsplash,
                       .backsplash_distance = model.backsplash_distance,
                       .cutoff = shader_arguments(shader, "q3map_nofast") ? 0 : model.cutoff,
                       .longest_side = numbers_in(shader_arguments(shader, "q3map_lightsubdivide").value_or("999"))[0]};
    if (const auto given = shader_arguments(shader, "q3map_backsplash")) {
        constexpr double usual_percent = 5;
        light.backsplash *= std::max(numbers_in(*given)[0], 0.0) / usual_percent;
        light.backsplash_distance = numbers_in(*given)[1];
    }
    sources.texture_lights.push_back(std::move(light));
}

std::vector<TextureLight> parse_rad_file(const File& file, Diagnostics& diagnostics) {
    std::string storage;
    std::vector<TextureLight> lights;
    std::uint32_t number = 0;
    for (std::string_view rest = plain_text(file.bytes, storage); !rest.empty();) {
        const std::string_view whole = take_text_line(rest), line = trimmed(whole.substr(0, whole.find("//")));
        const std::string_view name = line.substr(0, line.find_first_of(" \t"));
        ++number;
        if (const auto radiance = parse_radiance(line.substr(name.size())))
            lights.push_back({.texture = std::string(name), .radiance = *radiance, .tinted = true});
        else if (!line.empty())
            diagnostics.warn({file.id, number}, "bad-texture-light",
                             concat("expected a texture and its light, such as \"LAMP 255 255 200 5000\", not ",
                                    excerpt(line), "; the line was skipped"));
    }
    return lights;
}

}  // namespace levelc::game
