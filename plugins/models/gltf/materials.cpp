#include "plugins/models/gltf/materials.hpp"

#include <levelc/png.hpp>

namespace levelc::gltf {
namespace {

Index add_texture(Document& document, const model::Texture& texture) {
    constexpr int nearest = 9728, nearest_between_mipmaps = 9986;
    if (document.samplers.size() == 0)
        document.samplers.add(
            [&](JsonWriter& json) { json.field("magFilter", nearest).field("minFilter", nearest_between_mipmaps); });
    const Index view = add_file_view(document, {texture.image, &file_of(*texture.image)});
    const std::string_view type = texture.image->jpeg.empty() ? "image/png" : "image/jpeg";
    const Index image = document.images.add(
        [&](JsonWriter& json) { json.field("name", texture.name).field("mimeType", type).field("bufferView", view); });
    return document.textures.add([&](JsonWriter& json) { json.field("sampler", 0).field("source", image); });
}

/// What glTF has no word for, so that a game can tell water from glass, and levelc can read the file back.
void write_surface(JsonWriter& json, const model::Paint& paint) {
    if (paint.contents != Contents::solid)
        json.key("extras").open('{').field("contents", name_of(paint.contents)).close();
    else if (paint.look == Look::sky)
        json.key("extras").open('{').field("look", "sky").close();
}

void write_material(JsonWriter& json, const model::Paint& paint) {
    json.field("name", paint.name).key("pbrMetallicRoughness").open('{');
    if (paint.color != Color{}) {
        json.key("baseColorFactor").open('[');
        for (const std::uint8_t channel : {paint.color.red, paint.color.green, paint.color.blue})
            json.value(static_cast<float>(linear_from_srgb(channel / 255.0)));
        json.value(static_cast<float>(paint.color.alpha / 255.0)).close();
    }
    if (paint.texture != none)
        json.key("baseColorTexture").open('{').field("index", paint.texture).close();
    json.field("metallicFactor", 0).close();
    if (paint.look == Look::cutout)
        json.field("alphaMode", "MASK");
    if (paint.look == Look::translucent)
        json.field("alphaMode", "BLEND");
}

}  // namespace

void add_materials(Document& document, const model::Model& model, bool unlit, bool lightmapped) {
    for (const model::Texture& texture : model.textures)
        add_texture(document, texture);
    Index blank = none;
    if (lightmapped && !model.paints.empty()) {
        const Image white{.width = 1, .height = 1, .png = png::encode({1, 1, {255, 255, 255, 255}})};
        blank = add_texture(document, {.name = "lightmap", .image = std::make_shared<const Image>(white)});
    }
    for (const model::Paint& paint : model.paints) {
        document.materials.add([&](JsonWriter& json) {
            write_material(json, paint);
            if (blank != none)
                json.key("occlusionTexture").open('{').field("index", blank).field("texCoord", 1).close();
            write_surface(json, paint);
            if (unlit || paint.unlit || paint.look == Look::sky) {
                json.key("extensions").open('{').key(unlit_extension).raw("{}").close();
                document.extensions.insert(unlit_extension);
            }
        });
    }
}

Index add_invisible_material(Document& document, Contents contents) {
    return document.materials.add([&](JsonWriter& json) {
        const model::Paint paint{
            .name = std::string(name_of(contents)), .color = {.alpha = 0}, .look = Look::cutout, .contents = contents};
        write_material(json, paint);
        write_surface(json, paint);
    });
}

std::string_view name_of(Contents contents) {
    constexpr std::array<std::string_view, 6> names{"solid", "liquid", "clip", "trigger", "origin", "empty"};
    return names[static_cast<std::size_t>(contents)];
}

double linear_from_srgb(double channel) {
    return channel <= 0.04045 ? channel / 12.92 : std::pow((channel + 0.055) / 1.055, 2.4);
}

}  // namespace levelc::gltf
