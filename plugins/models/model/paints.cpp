#include "plugins/models/model/paints.hpp"

#include "formats/png/png.hpp"
#include "framework/game/animated_images.hpp"

#include <levelc/parallel.hpp>

#include <numbers>

namespace levelc::model {
namespace {

constexpr std::uint8_t liquid_alpha = 153, tool_alpha = 77;  // 60% and 30%
constexpr Index debug_color_count = 64;                      // more would only slow a viewer down

/// Steps of the golden ratio keep the hues of neighbouring numbers far apart.
Color debug_color(Index number) {
    const double hue = number * std::numbers::phi, brightness = 1 - 0.15 * (number % 3);
    const auto channel = [&](double phase) {
        const double wave = std::abs(std::fmod(hue + phase, 1.0) * 6 - 3) - 1;
        return static_cast<std::uint8_t>(255 * brightness * (0.25 + 0.75 * std::clamp(wave, 0.0, 1.0)));
    };
    return {channel(0), channel(2.0 / 3), channel(1.0 / 3)};
}

Index debug_number(const Polygon& polygon, Coloring coloring) {
    const Index owner = coloring == Coloring::brush  ? polygon.brush
                        : coloring == Coloring::cell ? polygon.cell
                                                     : polygon.entity;
    return owner == none ? debug_color_count : owner % debug_color_count;
}

std::uint8_t alpha_of(const Polygon& polygon) {
    return static_cast<std::uint8_t>(std::lround(255 * std::clamp(polygon.opacity, 0.0F, 1.0F)));
}

/// A model file has one texture for a face, so a sky's clouds are laid over what lies behind them.
Image flattened_sky(const Image& image) {
    auto [clouds, sky] = game::sky_layers_of(image);
    for (std::size_t at = 0; at < sky.rgba.size(); at += 4) {
        if (clouds.rgba[at + 3] != 0)
            std::copy_n(&clouds.rgba[at], 3, &sky.rgba[at]);
        sky.rgba[at + 3] = 255;
    }
    return sky;
}

/// For each material, whether any of its corners is less than opaque.
std::vector<bool> faded_materials(const Scene& scene) {
    std::vector<bool> faded(scene.materials.size());
    const auto scan = [&](const Mesh& mesh) {
        for (std::size_t i = 0; mesh.colored && i < mesh.polygons.size(); ++i)
            for (const Corner& corner : mesh.polygons[i].corners)
                if (corner.color.alpha < 255)
                    faded[mesh.polygons[i].material] = true;
    };
    scan(scene.mesh);
    std::ranges::for_each(scene.models, scan);
    return faded;
}

}  // namespace

Coloring coloring_of(Context& context) {
    const std::string& choice = context.text("debug.color");
    return choice == "brush"    ? Coloring::brush
           : choice == "entity" ? Coloring::entity
           : choice == "cell"   ? Coloring::cell
                                : Coloring::textures;
}

PaintBox::PaintBox(const Scene& scene, Context& context)
    : scene_(scene), context_(context), coloring_(coloring_of(context)), faded_(faded_materials(scene)) {}

Index PaintBox::paint_of(const Polygon& polygon) {
    const bool textured = coloring_ == Coloring::textures;
    const Index number = textured ? polygon.material : debug_number(polygon, coloring_);
    const Look look = textured ? polygon.look : Look::opaque;
    const std::uint64_t alpha = textured ? alpha_of(polygon) : 255;
    const Index lightmap = textured && polygon.lit_face != none ? scene_.light.faces[polygon.lit_face].lightmap : none;
    const std::uint64_t key = std::uint64_t{number} << 32U | (lightmap & 0xFFFFU) << 16U | alpha << 8U |
                              (polygon.drawn ? static_cast<unsigned>(look) : 255U);
    const auto [place, fresh] = paint_places_.try_emplace(key, static_cast<Index>(paints_.size()));
    if (!fresh)
        return place->second;

    Paint paint = textured                      ? textured_paint(polygon)
                  : number == debug_color_count ? Paint{.name = "color_none", .color = {128, 128, 128}}
                                                : Paint{.name = concat("color_", number), .color = debug_color(number)};
    paint.lightmap = lightmap;
    if (!polygon.drawn) {
        paint.look = Look::translucent;
        paint.color.alpha = tool_alpha;
        paint.contents = scene_.materials[polygon.material].surface.collides ? Contents::clip : Contents::trigger;
    }
    paints_.push_back(std::move(paint));
    return place->second;
}

Index PaintBox::debug_paint(const Mesh& mesh) {
    const Color color = mesh.name == "removed" ? Color{255, 48, 48, tool_alpha} : Color{255, 176, 32, tool_alpha};
    paints_.push_back({.name = mesh.name, .color = color, .look = Look::translucent});
    return static_cast<Index>(paints_.size() - 1);
}

Paint PaintBox::textured_paint(const Polygon& polygon) {
    const Material& material = scene_.materials[polygon.material];
    Paint paint{.name = material.name, .look = polygon.look, .uses_alpha = polygon.look == Look::cutout};
    paint.unlit = material.unlit;
    paint.material = polygon.material;
    if (material.surface.contents == Contents::liquid)
        paint.contents = Contents::liquid;
    if (material.image)
        paint.texture = texture_of(material);
    if (polygon.look == Look::translucent) {
        paint.uses_alpha = material.image && has_alpha(*with_pixels(textures_[paint.texture].image, context_));
        const bool says_how_much = polygon.opacity < 1 || paint.uses_alpha || faded_[polygon.material];
        paint.color.alpha = says_how_much ? alpha_of(polygon) : liquid_alpha;
    }
    return paint;
}

Index PaintBox::texture_of(const Material& material) {
    const auto [place, fresh] = texture_places_.try_emplace(material.image.get(), static_cast<Index>(textures_.size()));
    if (!fresh)
        return place->second;
    Texture texture{.name = material.width > 0 ? material.name : "missing", .image = material.image};
    if (material.layered_sky)
        texture.image = std::make_shared<const Image>(flattened_sky(*with_pixels(material.image, context_)));
    textures_.push_back(std::move(texture));
    return place->second;
}

std::vector<Texture> PaintBox::encode_textures() const {
    std::vector<Texture> textures = textures_;
    parallel_for(textures.size(), context_.jobs(), 4, [&](std::size_t i) {
        if (const Image& image = *textures[i].image; file_of(image).empty())
            textures[i].image = std::make_shared<const Image>(Image{image.width, image.height, {}, png::encode(image)});
    });
    return textures;
}

}  // namespace levelc::model
