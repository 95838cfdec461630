#include "plugins/quake/bsp/materials.hpp"

#include "formats/wad/wad.hpp"
#include "framework/game/animated_images.hpp"
#include "plugins/quake/palette/palette.hpp"

#include <levelc/entity.hpp>

#include <map>

namespace levelc::bsp {
namespace {

/// The compiler has left its verdict on each shader, which holds even where the scripts are not to be had.
Surface surface_of_shader(const Texture& shader) {
    using namespace quake3;
    const bool is_wall = (shader.contents & solid) != 0, is_clear = (shader.contents & translucent) != 0;
    Surface surface{.drawn = (shader.surface & no_draw) == 0 && (shader.contents & (fog | liquids)) != fog,
                    .hides = is_wall && !is_clear,
                    .seals = is_wall && !is_clear,
                    .collides = (shader.contents & (solid | player_clip)) != 0};
    if ((shader.surface & sky) != 0) {
        surface.look = Look::sky;
        surface.drawn = true;
    } else if ((shader.contents & liquids) != 0) {
        surface.contents = Contents::liquid;
        surface.liquid = (shader.contents & lava) != 0    ? Liquid::lava
                         : (shader.contents & slime) != 0 ? Liquid::slime
                                                          : Liquid::water;
    } else if (!is_wall && !surface.drawn && surface.collides) {
        surface.contents = Contents::clip;
    }
    return surface;
}

/// A .map leaves this folder out of its names.
std::string name_of_shader(std::string_view name) {
    constexpr std::string_view folder = "textures/";
    return std::string(starts_ignoring_case(name, folder) ? name.substr(folder.size()) : name);
}

Material material_of_texture(const Texture& texture, Game game) {
    using namespace quake2;
    if (game == Game::quake3)
        return {.name = name_of_shader(texture.name), .surface = surface_of_shader(texture), .origin = texture.origin};
    // A polygon has no flags for the rules to read, so its material says what Quake 2's mean.
    Material material{.name = texture.name, .origin = texture.origin};
    material.surface.drawn = !is_undrawn_in_quake2(texture.surface);
    if ((texture.surface & sky) != 0) {
        material.surface.look = Look::sky;
    } else if ((texture.surface & (third_opaque | two_thirds_opaque)) != 0) {
        material.surface.look = Look::translucent;
        material.surface.hides = material.surface.seals = false;
        material.opacity = (texture.surface & third_opaque) != 0 ? 0.33 : 0.66;
    }
    return material;
}

void decode_images(const Source& source, std::span<Material> materials, Context& context) {
    const std::vector<Texture>& textures = source.level.textures;
    if (std::ranges::none_of(textures, &Texture::is_embedded))
        return;
    const bool shares_palette = source.level.game == Game::quake;
    const auto palette = shares_palette ? wad::find_palette(source.file, {}, context) : std::nullopt;
    if (shares_palette && !palette) {
        context.note({source.file.id}, "no-palette",
                     "the level's images need the game's palette; put the level into the game's maps folder, put "
                     "palette.lmp beside it, or name one with --set textures.palette=FILE");
        return;
    }
    const Allowance pixels(limits::pixels, "pixels in its textures", source.file.id);
    for (std::size_t i = 0; i < textures.size(); ++i) {
        if (!textures[i].is_embedded)
            continue;
        const wad::MipTexture stored = wad::mip_texture_at(source.file.bytes, textures[i].origin);
        pixels.spend(std::size_t{stored.size.width} * stored.size.height);
        materials[i].image = std::make_shared<const Image>(wad::decode(stored, textures[i].name, palette));
    }
}

/// The host would look for an animation's other frames among the files.
void gather_frames(std::span<Material> materials) {
    std::map<std::string, const Material*> by_name;
    for (const Material& material : materials)
        if (material.image && game::frame_mark_at(material.name))
            by_name.emplace(lower(material.name), &material);
    for (Material& material : materials) {
        const std::optional<std::size_t> mark_at = game::frame_mark_at(material.name);
        std::string name = lower(material.name);
        for (const std::string_view marks : game::frame_marks) {
            for (const char mark : mark_at ? marks : "") {
                name[mark_at.value_or(0)] = mark;
                if (const auto frame = by_name.find(name); frame != by_name.end())
                    material.frames.push_back({frame->second->name, frame->second->image});
            }
        }
    }
}

}  // namespace

void add_materials(const Source& source, Scene& scene, Context& context) {
    const Level& level = source.level;
    for (const Texture& texture : level.textures)
        scene.materials.push_back(material_of_texture(texture, level.game));
    decode_images(source, scene.materials, context);
    gather_frames(scene.materials);

    const auto lacks_image = [&](const Mapping& mapping) { return !scene.materials[mapping.texture].image; };
    if (std::ranges::any_of(level.mappings, lacks_image))
        for (const std::string_view archive : split(text_of(scene.entities.front(), "wad"), ";"))
            scene.image_sources.emplace_back(archive);
    for (const char* name : tool_names)
        scene.materials.push_back({.name = name, .origin = {source.file.id}});
}

}  // namespace levelc::bsp
