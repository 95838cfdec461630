#include "plugins/gltf/materials.hpp"

namespace levelc::gltf {
namespace {

void add_textures(Document& document, std::span<const model::Texture> textures) {
    constexpr int nearest = 9728, nearest_between_mipmaps = 9986;
    if (!textures.empty())
        document.samplers.add(
            [&](JsonWriter& json) { json.field("magFilter", nearest).field("minFilter", nearest_between_mipmaps); });
    for (const model::Texture& texture : textures) {
        const std::size_t start = document.buffer.size();
        document.buffer += texture.png;
        const Index view = add_view(document, start, ViewTarget::image);
        const Index image = document.images.add([&](JsonWriter& json) {
            json.field("name", texture.name).field("mimeType", "image/png").field("bufferView", view);
        });
        document.textures.add([&](JsonWriter& json) { json.field("sampler", 0).field("source", image); });
    }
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

void add_materials(Document& document, const model::Model& model, bool unlit) {
    add_textures(document, model.textures);
    for (const model::Paint& paint : model.paints) {
        document.materials.add([&](JsonWriter& json) {
            write_material(json, paint);
            if (unlit || paint.look == Look::sky) {
                json.key("extensions").open('{').key(unlit_extension).raw("{}").close();
                document.extensions.insert(unlit_extension);
            }
        });
    }
}

double linear_from_srgb(double channel) {
    return channel <= 0.04045 ? channel / 12.92 : std::pow((channel + 0.055) / 1.055, 2.4);
}

}  // namespace levelc::gltf
