#include "plugins/ds/html/materials.hpp"

#include "formats/lunx/texture.hpp"

#include <bitset>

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

/// Of the DS's 32,768, since no format keeps more. A hole has no colour.
std::size_t count_colors(const Image& image) {
    std::bitset<1U << 15U> seen;
    for (std::size_t at = 0; at < image.rgba.size(); at += 4)
        if (image.rgba[at + 3] > 0)
            seen.set(lunx::to_rgb15(image.rgba[at], image.rgba[at + 1], image.rgba[at + 2]));
    return seen.count();
}

bool lost_anything(const lunx::TextureFit& fit) {
    return fit.reduced || fit.format == lunx::Format::compressed || fit.size != fit.source;
}

/// The longest side at which the page can afford the originals of the textures that lost anything.
std::uint32_t side_of_originals(std::span<const lunx::Picture> pictures, std::span<const lunx::TextureFit> fits) {
    constexpr std::size_t most_texels = 1'500'000;
    for (std::uint32_t side = 256;; side /= 2) {
        std::size_t texels = 0;
        for (std::size_t i = 0; i < pictures.size(); ++i) {
            const auto [width, height] = reduced_size(size_of(*pictures[i].image), side);
            texels += lost_anything(fits[i]) ? std::size_t{width} * height : 0;
        }
        if (texels <= most_texels || side == lunx::smallest_side)
            return side;
    }
}

void add_original(PageData& data, const Image& image, std::uint32_t longest_side) {
    data.json.key("original").open('{').field("colors", count_colors(image));
    add_pixels(data, resized(image, reduced_size(size_of(image), longest_side)));
    data.json.close();
}

/// `pictures` are the images of the first textures. The compiler draws the others itself.
std::vector<TextureUse> add_ds_textures(PageData& data, const lunx::CompiledLevel& compiled,
                                        std::span<const lunx::Picture> pictures) {
    const lunx_level level = lunx::opened(compiled.file);
    const std::uint32_t original_side = side_of_originals(pictures, compiled.textures);
    for (Index i = 0; i < compiled.textures.size(); ++i) {
        const lunx::TextureFit& fit = compiled.textures[i];
        const lunx::Texture texture = lunx::stored_texture(level, i);
        data.json.open('{').field("name", fit.name).field("format", name_of(fit.format)).field("reduced", fit.reduced);
        data.json.key("source").open('[').value(fit.source.width).value(fit.source.height).close();
        data.json.field("bytes", 4 * (texture.texels.size() + texture.block_palettes.size()));
        data.json.field("repeats", (level.textures[i].parameters & lunx::repeats_both_ways) != 0);
        const Image stored = decode_texture(texture);
        data.json.field("colors", count_colors(stored));
        add_pixels(data, stored);
        if (i < pictures.size() && lost_anything(fit))
            add_original(data, *pictures[i].image, original_side);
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
        data.json.field("colors", count_colors(*material.image));
        add_pixels(data, resized(*material.image,
                                 {std::min(width, longest_shown_side), std::min(height, longest_shown_side)}));
        data.json.close();
        uses[i] = {count++, {1.0 / width, 1.0 / height}};
    }
    return uses;
}

}  // namespace

std::vector<Vec2> add_materials(PageData& data, const Scene& scene, const lunx::CompiledLevel& compiled,
                                const lunx::DsOptions& options) {
    JsonWriter& json = data.json;
    json.key("textures").open('[');
    const std::vector<TextureUse> uses =
        compiled.file.empty() ? add_source_images(data, scene)
                              : add_ds_textures(data, compiled, lunx::collect_pictures(scene, options).list);
    json.close().key("materials").open('[');
    std::vector<Vec2> texel_sizes;
    for (const Material& material : scene.materials) {
        const TextureUse& use = uses[texel_sizes.size()];
        json.open('{').field("name", material.name).field("surface", surface_text(material.surface));
        json.field("drawn", material.surface.drawn).field("hides", material.surface.hides);
        json.field("classedBy", material.classed_by).field("width", material.width).field("height", material.height);
        json.field("texture", signed_index(use.texture)).close();
        texel_sizes.push_back(use.texel_size);
    }
    json.close();
    return texel_sizes;
}

}  // namespace levelc::html
