#include "plugins/ds/html/materials.hpp"

#include "formats/lunx/texture.hpp"

namespace levelc::html {
namespace {

/// Where a material's image went.
struct TextureUse {
    Index texture = none;
    Vec2 texel_size{};
};

/// Of a source image that is shown in place of a DS texture; it keeps the page small.
constexpr std::uint32_t longest_shown_side = 128;

std::string surface_text(const Surface& surface) {
    constexpr std::string_view looks[] = {"opaque", "cutout", "translucent", "sky"};
    constexpr std::string_view contents[] = {"solid", "liquid", "clip", "trigger", "origin", "empty"};
    return concat(surface.drawn ? looks[static_cast<std::size_t>(surface.look)] : "not drawn", ", ",
                  contents[static_cast<std::size_t>(surface.contents)], surface.hides ? ", hides" : "",
                  surface.seals ? ", seals" : "", surface.collides ? ", collides" : "");
}

void add_pixels(PageData& data, const Image& image) {
    data.json.field("width", image.width).field("height", image.height);
    add_array(data, "rgba", image.rgba);
}

std::vector<TextureUse> add_ds_textures(PageData& data, const lunx::CompiledLevel& compiled) {
    const lunx_level level = lunx::opened(compiled.file);
    for (Index i = 0; i < compiled.textures.size(); ++i) {
        const lunx::TextureFit& fit = compiled.textures[i];
        const lunx::Texture texture = lunx::stored_texture(level, i);
        data.json.open('{').field("name", fit.name).field("format", name_of(fit.format)).field("reduced", fit.reduced);
        data.json.key("source").open('[').value(fit.source.width).value(fit.source.height).close();
        data.json.field("bytes", 4 * (texture.texels.size() + texture.block_palettes.size()));
        data.json.field("repeats", (level.textures[i].parameters & lunx::repeats_both_ways) != 0);
        add_pixels(data, decode_texture(texture));
        data.json.close();
    }
    std::vector<TextureUse> uses;
    for (const Index texture : compiled.material_textures) {
        TextureUse& use = uses.emplace_back(TextureUse{texture});
        if (texture == none)
            continue;
        const lunx::TextureFit& fit = compiled.textures[texture];
        use.texel_size = {fit.repeat.x / fit.source.width / fit.size.width,
                          fit.repeat.y / fit.source.height / fit.size.height};
    }
    return uses;
}

std::vector<TextureUse> add_source_images(PageData& data, const Scene& scene) {
    std::vector<TextureUse> uses(scene.materials.size());
    for (Index i = 0, count = 0; i < uses.size(); ++i) {
        const Material& material = scene.materials[i];
        if (!material.image || material.image->rgba.empty())
            continue;
        const auto [width, height] = texel_size_of(material);
        data.json.open('{').field("name", material.name).field("format", "").field("reduced", false);
        data.json.key("source").open('[').value(width).value(height).close().field("bytes", 0).field("repeats", true);
        add_pixels(data, resized(*material.image,
                                 {std::min(width, longest_shown_side), std::min(height, longest_shown_side)}));
        data.json.close();
        uses[i] = {count++, {1.0 / width, 1.0 / height}};
    }
    return uses;
}

}  // namespace

std::vector<Vec2> add_materials(PageData& data, const Scene& scene, const lunx::CompiledLevel& compiled) {
    JsonWriter& json = data.json;
    json.key("textures").open('[');
    const std::vector<TextureUse> uses =
        compiled.file.empty() ? add_source_images(data, scene) : add_ds_textures(data, compiled);
    json.close().key("materials").open('[');
    std::vector<Vec2> texel_sizes;
    for (const Material& material : scene.materials) {
        const TextureUse& use = uses[texel_sizes.size()];
        json.open('{').field("name", material.name).field("surface", surface_text(material.surface));
        json.field("classedBy", material.classed_by).field("width", material.width).field("height", material.height);
        json.field("texture", signed_index(use.texture)).close();
        texel_sizes.push_back(use.texel_size);
    }
    json.close();
    return texel_sizes;
}

}  // namespace levelc::html
