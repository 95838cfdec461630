#include "framework/passes/light/sources.hpp"

#include "framework/game/light_keys.hpp"
#include "framework/game/shades.hpp"
#include "framework/game/texture_lights.hpp"
#include "framework/game/wording.hpp"
#include "framework/passes/light/albedo.hpp"
#include "framework/passes/materials/materials.hpp"

#include <levelc/entity.hpp>
#include <levelc/image.hpp>

#include <bitset>
#include <set>

namespace levelc::passes {
namespace {

constexpr std::uint32_t longest_glow_side = 1024;

/// One for each material; empty for those that are not drawn.
std::vector<TextureFacts> shaders_of(const Scene& scene, const ImageLookup& images) {
    const std::vector<char> drawn = materials_drawn(scene);
    std::vector<Index> asked;
    std::vector<std::string_view> names;
    for (Index i = 0; i < drawn.size(); ++i) {
        if (const Material& material = scene.materials[i]; drawn[i] && !material.plain_name) {
            asked.push_back(i);
            names.push_back(material.image_name.empty() ? material.name : material.image_name);
        }
    }
    std::vector<TextureFacts> found = images.facts(names), shaders(drawn.size());
    for (std::size_t i = 0; i < asked.size(); ++i)
        shaders[asked[i]] = std::move(found[i]);
    return shaders;
}

/// For writers, to whom 256 shows a texture unchanged whatever the game's range is.
void publish_lamps(Behaviour& behaviour, const game::LightSources& sources) {
    const double gain = 2 * sources.model.range;
    behaviour.lamps = sources.lamps;
    behaviour.suns = sources.suns;
    for (Lamp& lamp : behaviour.lamps) {
        lamp.strength *= gain;
        lamp.fade *= lamp.falloff == Falloff::linear ? gain : 1;
    }
    for (Sun& sun : behaviour.suns)
        sun.strength *= gain;
}

std::uint32_t rgb_at(const void* bytes) {
    const auto* const rgb = static_cast<const std::uint8_t*>(bytes);
    return std::uint32_t{rgb[0]} << 16U | std::uint32_t{rgb[1]} << 8U | rgb[2];
}

/// Those that the palette has only among its last entries, sorted.
std::vector<std::uint32_t> fullbright_colors(const std::optional<File>& palette, std::size_t first) {
    constexpr std::size_t entries = 256, clear_entry = 255;
    std::vector<std::uint32_t> colors;
    if (!palette || palette->bytes.size() != 3 * entries)
        return colors;
    for (std::size_t entry = first; entry < clear_entry; ++entry)
        colors.push_back(rgb_at(&palette->bytes[3 * entry]));
    for (std::size_t entry = 0; entry < first; ++entry)
        std::erase(colors, rgb_at(&palette->bytes[3 * entry]));
    std::ranges::sort(colors);
    return colors;
}

/// Null if the image has none of the colours.
std::shared_ptr<const Image> only_colors(const Image& image, std::span<const std::uint32_t> colors) {
    // Red and green alone turn down nearly every pixel.
    std::bitset<1U << 16U> suspects;
    for (const std::uint32_t color : colors)
        suspects.set(color >> 8U);
    std::shared_ptr<Image> kept;
    for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
        const std::uint32_t color = rgb_at(&image.rgba[at]);
        if (!suspects[color >> 8U] || image.rgba[at + 3] == 0 || !std::ranges::binary_search(colors, color))
            continue;
        if (!kept) {
            kept =
                std::make_shared<Image>(Image{image.width, image.height, std::vector<std::uint8_t>(image.rgba.size())});
            for (std::size_t alpha = 3; alpha < kept->rgba.size(); alpha += 4)
                kept->rgba[alpha] = 255;
        }
        std::copy_n(&image.rgba[at], 3, &kept->rgba[at]);
    }
    return kept;
}

std::shared_ptr<const Image> glow_image_of(const Material& material, const TextureFacts& shader,
                                           const game::LightModel& model, const ImageLookup& images) {
    if (const auto name = game::shader_arguments(shader, "glow"))
        return images.reduced(*name, longest_glow_side);
    for (const std::string_view suffix : split(model.glow_suffixes))
        if (auto image = images.reduced(concat(material.name, suffix), longest_glow_side))
            return image;
    return nullptr;
}

std::string_view ignored_keys_of(const Entity& entity, const game::LightModel& model, bool is_sun) {
    return entity.role == Role::world ? model.ignored_world_keys
           : !is_light(entity)        ? model.ignored_brush_keys
           : is_sun                   ? model.ignored_sun_keys
                                      : model.ignored_lamp_keys;
}

}  // namespace

game::LightSources find_light_sources(Scene& scene, const game::Rules& rules, const ImageLookup& images,
                                      const LightFiles& files, Diagnostics& diagnostics) {
    const std::string& family = scene.behaviour.family;
    game::LightSources sources =
        light_sources_of(scene, rules.lamps, game::light_model_of(rules.light, family), family);

    std::vector<game::TextureLight> listed;
    for (const std::string_view name : split(sources.model.texture_light_files))
        if (const std::optional<File> file = files.beside_level(name))
            std::ranges::move(game::parse_rad_file(*file, diagnostics), std::back_inserter(listed));
    sources.texture_lights.insert(sources.texture_lights.begin(), listed.begin(), listed.end());

    const auto color_of = [&](std::span<const std::string> names) {
        for (const std::string& name : names)
            if (const auto image = images.reduced(name, longest_glow_side))
                return mean_color_of(*image);
        return grey(1);
    };
    const bool with_suns = game::light_number(world_of(scene), "noshadersun", 0) == 0;
    const std::vector<TextureFacts> shaders = shaders_of(scene, images);
    for (std::size_t i = 0; i < shaders.size(); ++i) {
        Material& material = scene.materials[i];
        add_shader_lights(sources, material.name, shaders[i], with_suns, color_of);
        material.unlit = material.unlit || std::ranges::count(shaders[i].words, "stages unlit") > 0;
    }
    publish_lamps(scene.behaviour, sources);
    return sources;
}

void leave_liquids_unlit(Scene& scene, const ImageLookup& images) {
    const std::vector<TextureFacts> shaders = shaders_of(scene, images);
    for (std::size_t i = 0; i < shaders.size(); ++i)
        if (scene.materials[i].surface.contents == Contents::liquid && !game::shader_arguments(shaders[i], "stages"))
            scene.materials[i].unlit = true;
}

void find_emission(Scene& scene, const game::LightModel& model, const ImageLookup& images, const LightFiles& files) {
    const auto first = static_cast<std::size_t>(model.first_fullbright);
    const std::vector<std::uint32_t> colors = fullbright_colors(first < 256 ? files.palette() : std::nullopt, first);
    const std::vector<char> drawn = materials_drawn(scene);
    const std::vector<TextureFacts> shaders = shaders_of(scene, images);
    for (std::size_t i = 0; i < drawn.size(); ++i) {
        Material& material = scene.materials[i];
        if (!drawn[i] || !material.image || material.unlit || material.surface.look == Look::sky)
            continue;
        MaterialMaps& maps = material.maps;
        if (maps.emission || material.plain_name) {
            maps.emission = images.with_pixels(maps.emission);
            continue;
        }
        maps.emission = glow_image_of(material, shaders[i], model, images);
        if (!maps.emission && !colors.empty())
            maps.emission = only_colors(*images.with_pixels(material.image), colors);
        if (maps.emission)
            maps.emission_color = grey(1);
    }
}

void warn_of_ignored_keys(const Scene& scene, const game::LightSources& sources, const ImageLookup& images,
                          Diagnostics& diagnostics) {
    std::set<std::string> said;
    const auto warn = [&](SourcePos origin, std::string_view what, std::string_view key, std::string_view where) {
        if (said.emplace(lower(key)).second)
            diagnostics.warn(origin, "light-key",
                             concat("the ", what, ' ', excerpt(key), where, " is not supported; baked without it"));
    };
    for (Index i = 0; i < scene.entities.size(); ++i) {
        const Entity& entity = scene.entities[i];
        const bool is_sun = std::ranges::count(sources.suns, i, &Sun::entity) > 0;
        const std::string_view ignored = ignored_keys_of(entity, sources.model, is_sun);
        for (const Property& property : entity.properties)
            if (!entity.omitted && !property.value.empty() && parse_number(property.value) != 0.0 &&
                has_word(ignored, lower(property.key)))
                warn(property.origin, "light key", property.key, "");
    }
    const std::vector<TextureFacts> shaders = shaders_of(scene, images);
    for (std::size_t i = 0; i < shaders.size(); ++i)
        for (const std::string& line : shaders[i].words)
            for (const std::string_view word : split(line))
                if (has_word(sources.model.ignored_shader_keywords, word))
                    warn(scene.materials[i].origin, "shader keyword", word, " of " + excerpt(scene.materials[i].name));
}

}  // namespace levelc::passes
