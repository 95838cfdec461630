#include "plugins/models/gltf/materials.hpp"

#include "framework/game/animated_images.hpp"
#include "framework/game/shades.hpp"
#include "plugins/models/gltf/baked.hpp"
#include "plugins/models/gltf/names.hpp"
#include "plugins/models/gltf/sky.hpp"
#include "plugins/tables/rows/records.hpp"

namespace levelc::gltf {
namespace {

constexpr std::string_view strength_extension = "KHR_materials_emissive_strength";

/// A material as the file has it. The numbers are those of textures, or none.
struct Finish {
    std::string_view name{};
    Color color{};
    Look look = Look::opaque;
    Contents contents = Contents::solid;
    bool unlit = false;

    Index base = none, normal = none, roughness_metallic = none, occlusion = none, emission = none;
    double roughness = 1, metallic = 0;
    Vec3 emission_color{};

    Index lightmap = none;
    double lightmap_intensity = 0;
    /// A white occlusion image on the second UV set. Optimisers drop a set that no material reads.
    Index blank = none;

    Index panorama = none;
    std::array<std::vector<Index>, 2> frames{};  // by game::frame_marks
};

/// Adds the textures of each paint.
class Finisher {
public:
    Finisher(Document& document, const Scene& scene, const MaterialOptions& options, WriteContext& context)
        : scene_(scene),
          options_(options),
          context_(context),
          textures_(document, context, options.images_beside),
          lightmaps_(scene.light.lightmaps.size()) {}

    Finish finish_of(const model::Paint& paint, const model::Texture* texture) {
        Finish finish{.name = paint.name,
                      .color = paint.color,
                      .look = paint.look,
                      .contents = paint.contents,
                      .unlit = options_.unlit || paint.unlit || paint.look == Look::sky};
        if (texture != nullptr && paint.look == Look::sky && options_.panoramas) {
            add_sky(finish, scene_.materials[paint.material], texture->image);
            return finish;
        }
        if (texture != nullptr) {
            finish.base = textures_.add(texture->name, texture->image, options_.filter);
            add_frames(finish, scene_.materials[paint.material], *texture);
            if (options_.maps && !options_.unlit)
                add_maps(finish, scene_.materials[paint.material]);
        }
        if (paint.lightmap != none) {
            EncodedLightmap& encoded = lightmaps_[paint.lightmap];
            if (!encoded.image)
                encoded = encode_lightmap(scene_.light.lightmaps[paint.lightmap]);
            finish.lightmap = textures_.add(concat("lightmap_", paint.lightmap), encoded.image, Sampling::lightmap);
            finish.lightmap_intensity = encoded.intensity;
        }
        if ((paint.lightmap != none || options_.lightmap_uv) && finish.occlusion == none)
            finish.blank = textures_.add("white", white_, options_.filter);
        return finish;
    }

private:
    /// A viewer that knows nothing of the panorama shows its mean colour, which is as far away as a sky should be.
    void add_sky(Finish& finish, const Material& material, const std::shared_ptr<const Image>& layer) {
        const bool has_box = !scene_.sky_box.empty();
        std::shared_ptr<const Image>& panorama = panoramas_[has_box ? nullptr : layer.get()];
        if (!panorama)
            panorama =
                std::make_shared<const Image>(has_box              ? panorama_of_box(scene_.sky_box)
                                              : material.width > 0 ? panorama_of_layer(*with_pixels(layer, context_))
                                                                   : clear_day_panorama());
        finish.panorama = textures_.add(material.name + "_panorama", panorama, Sampling::panorama);
        finish.color = sky_color_of(*panorama);
    }

    void add_frames(Finish& finish, const Material& material, const model::Texture& own) {
        for (const auto& [name, image] : material.frames) {
            const std::optional<std::size_t> mark_at = game::frame_mark_at(name);
            const bool is_alternate = mark_at && !is_digit(name[*mark_at]);
            finish.frames[is_alternate ? 1 : 0].push_back(
                textures_.add(name, image == material.image ? own.image : image, options_.filter));
        }
    }

    void add_maps(Finish& finish, const Material& material) {
        if (material.surface.contents == Contents::liquid && material.surface.liquid == Liquid::lava) {
            finish.emission = finish.base;
            finish.emission_color = grey(1);
            finish.color = {0, 0, 0, finish.color.alpha};
            finish.unlit = false;
            return;
        }
        if (finish.unlit)
            return;
        const auto add = [&](const std::shared_ptr<const Image>& image, std::string_view suffix) {
            return image ? textures_.add(concat(material.name, suffix), image, options_.filter) : none;
        };
        const MaterialMaps& maps = material.maps;
        finish.normal = add(maps.normal, "_normal");
        finish.roughness_metallic = add(maps.roughness_metallic, "_roughness_metallic");
        finish.occlusion = add(maps.occlusion, "_occlusion");
        finish.emission = add(maps.emission, "_emission");
        finish.roughness = std::clamp(maps.roughness, 0.0, 1.0);
        finish.metallic = std::clamp(maps.metallic, 0.0, 1.0);
        finish.emission_color = greater_of(maps.emission_color, {});
    }

    const Scene& scene_;
    const MaterialOptions& options_;
    Context& context_;
    Textures textures_;
    std::vector<EncodedLightmap> lightmaps_;
    std::map<const Image*, std::shared_ptr<const Image>> panoramas_;
    std::shared_ptr<const Image> white_ = std::make_shared<const Image>(Image{1, 1, {255, 255, 255, 255}});
};

void write_texture(JsonWriter& json, std::string_view key, Index texture) {
    if (texture != none)
        json.key(key).open('{').field("index", texture).close();
}

void write_reflection(JsonWriter& json, const Finish& finish) {
    json.key("pbrMetallicRoughness").open('{');
    if (finish.color != Color{}) {
        json.key("baseColorFactor").open('[');
        for (const std::uint8_t channel : {finish.color.red, finish.color.green, finish.color.blue})
            json.value(static_cast<float>(linear_from_srgb(channel / 255.0)));
        json.value(static_cast<float>(finish.color.alpha / 255.0)).close();
    }
    write_texture(json, "baseColorTexture", finish.base);
    write_texture(json, "metallicRoughnessTexture", finish.roughness_metallic);
    if (finish.roughness != 1)
        json.field("roughnessFactor", finish.roughness);
    json.field("metallicFactor", finish.metallic).close();
}

/// What glTF has no word for, so that a game can tell water from glass, and levelc can read the file back.
void write_material_extras(JsonWriter& json, const Finish& finish, bool is_renamed) {
    JsonWriter extras;
    extras.open('{');
    if (finish.contents != Contents::solid)
        extras.field("contents", tables::name_of(finish.contents));
    else if (finish.look == Look::sky)
        extras.field("look", "sky");
    if (is_renamed)
        extras.field("texture", finish.name);
    if (finish.panorama != none)
        extras.field("panorama", finish.panorama);
    write_indices(extras, "frames", finish.frames[0]);
    write_indices(extras, "alternate_frames", finish.frames[1]);
    if (extras.close().text() != "{}")
        json.key("extras").raw(extras.text());
}

void write_material_extensions(JsonWriter& json, Document& document, const Finish& finish) {
    const double strength = peak_of(finish.emission_color);
    if (!finish.unlit && finish.lightmap == none && strength <= 1)
        return;
    const auto open = [&](std::string_view extension) -> JsonWriter& {
        document.extensions.insert(extension);
        return json.key(extension).open('{');
    };
    json.key("extensions").open('{');
    if (finish.unlit)
        open(unlit_extension).close();
    if (strength > 1)
        open(strength_extension).field("emissiveStrength", strength).close();
    if (finish.lightmap != none) {
        open(lightmap_extension).field("index", finish.lightmap).field("texCoord", 1);
        json.field("intensity", static_cast<float>(finish.lightmap_intensity)).close();
    }
    json.close();
}

Index add_material(Document& document, const Finish& finish) {
    const std::string name = document.material_names.claim(harmless_material_name(finish.name));
    return document.materials.add([&](JsonWriter& json) {
        write_reflection(json.field("name", name), finish);
        if (finish.look == Look::cutout || finish.look == Look::translucent)
            json.field("alphaMode", finish.look == Look::cutout ? "MASK" : "BLEND");
        write_texture(json, "normalTexture", finish.normal);
        write_texture(json, "occlusionTexture", finish.occlusion);
        if (finish.blank != none)
            json.key("occlusionTexture").open('{').field("index", finish.blank).field("texCoord", 1).close();
        write_texture(json, "emissiveTexture", finish.emission);
        if (finish.emission_color != Vec3{})
            json.field("emissiveFactor", finish.emission_color / std::max(peak_of(finish.emission_color), 1.0));
        write_material_extras(json, finish, name != finish.name);
        write_material_extensions(json, document, finish);
    });
}

}  // namespace

std::vector<Attributes> add_materials(Document& document, const Scene& scene, const model::Model& model,
                                      const MaterialOptions& options, WriteContext& context) {
    Finisher finisher(document, scene, options, context);
    std::vector<Attributes> read;
    for (const model::Paint& paint : model.paints) {
        const Finish finish =
            finisher.finish_of(paint, paint.texture != none ? &model.textures[paint.texture] : nullptr);
        add_material(document, finish);
        const bool lightmap_uv = finish.lightmap != none || (options.lightmap_uv && finish.panorama == none);
        read.push_back({.uv = finish.base != none || lightmap_uv,  // the sets have no gaps
                        .lightmap_uv = lightmap_uv,
                        .tangent = finish.normal != none});
    }
    return read;
}

Index add_invisible_material(Document& document, Contents contents) {
    return add_material(
        document,
        {.name = tables::name_of(contents), .color = {.alpha = 0}, .look = Look::cutout, .contents = contents});
}

}  // namespace levelc::gltf
