#include "plugins/models/model_reader/gltf_materials.hpp"

#include "plugins/models/model_reader/pixels.hpp"

#include <levelc/image.hpp>

namespace levelc::model_reader {
namespace {

/// Clear glass is seen by its reflections, which a level lacks, so it keeps the rest of its opacity in their place.
constexpr double most_transmitted = 0.7;

std::string percent_decoded(std::string_view uri) {
    std::string text;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        unsigned code = 0;
        const char* const digits = uri.data() + i + 1;
        const bool escaped =
            uri[i] == '%' && i + 2 < uri.size() && std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
        text += escaped ? static_cast<char>(code) : uri[i];
        i += escaped ? 2 : 0;
    }
    return text;
}

Surface volume_surface(Contents contents) {
    return {
        .drawn = false, .hides = false, .seals = false, .collides = contents == Contents::clip, .contents = contents};
}

/// What levelc's own exports record, and what a modeller can set as custom properties.
void apply_extras(const tinygltf::Value& extras, Surface& surface) {
    const std::string& contents = member_of(extras, "contents").Get<std::string>();
    if (contents == "clip" || contents == "trigger") {
        surface = volume_surface(contents == "clip" ? Contents::clip : Contents::trigger);
    } else if (contents == "liquid") {
        surface.hides = surface.seals = surface.collides = false;
        surface.contents = Contents::liquid;
    }
    if (member_of(extras, "look").Get<std::string>() == "sky")
        surface.look = Look::sky;
}

bool mirrors(const TextureUse& use) { return use.across == Wrap::mirror || use.down == Wrap::mirror; }

/// Whether its own light outshines all that it could reflect, everywhere on it.
bool mainly_emits(const Shading& shading) {
    const auto peak = [](const Vec3& color) { return std::max({color.x, color.y, color.z}); };
    constexpr double nearly_black = 0.01;
    const bool everywhere = shading.emission.image == -1 || shading.emission.image == shading.base.image;
    const double emitted = peak(shading.emission_color), reflected = peak(shading.color);
    return emitted > 0 && emitted >= reflected && (everywhere || reflected < nearly_black);
}

}  // namespace

const Coating& GltfMaterials::coating(int material) {
    if (!coatings_.contains(material))
        coatings_[material] = coating_of(material == -1 ? tinygltf::Material()
                                                        : item_at(gltf_, gltf_.model.materials, "materials", material));
    return coatings_[material];
}

const Coating& GltfMaterials::undrawn(Contents contents) {
    const Material material{.name = contents == Contents::clip ? "clip" : "trigger",
                            .surface = volume_surface(contents)};
    return undrawn_.try_emplace(contents, Coating{material}).first->second;
}

Index GltfMaterials::material_for(const Coating& coating, std::optional<double> fade) {
    const auto [known, fresh] = added_.try_emplace({&coating, fade});
    if (!fresh)
        return known->second;
    Material material = coating.material;
    if (fade) {
        material.opacity *= *fade;
        material.surface.look = Look::translucent;
        material.surface.hides = material.surface.seals = false;
        material.surface.drawn = material.surface.drawn && *fade > 0;
    }
    return known->second = builder_.add_material(std::move(material), coating.two_sided);
}

/// Nothing for an image that is a file of its own.
std::optional<std::string_view> GltfMaterials::embedded_bytes(int index) const {
    const tinygltf::Image& image = item_at(gltf_, gltf_.model.images, "images", index);
    if (!image.uri.empty())
        return std::nullopt;
    return image.bufferView != -1
               ? view_bytes(gltf_, image.bufferView)
               : std::string_view(reinterpret_cast<const char*>(image.image.data()), image.image.size());
}

SharedImage GltfMaterials::image_at(int index) {
    const auto [known, fresh] = images_.try_emplace(index);
    if (!fresh || index == -1)
        return known->second;
    if (const auto bytes = embedded_bytes(index))
        return known->second = skins_.embedded(*bytes, concat("/images/", index), gltf_.file);
    return known->second = skins_.named(percent_decoded(gltf_.model.images[index].uri), gltf_.file, {gltf_.file.id});
}

/// Most outputs never look at a map, so it is not decoded, and one that cannot be had is no fault.
SharedImage GltfMaterials::map_at(int index, const TextureUse& layout) {
    if (index == -1)
        return nullptr;
    const auto [known, fresh] = maps_.try_emplace(index);
    if (fresh) {
        const auto bytes = embedded_bytes(index);
        known->second = bytes ? skins_.undecoded(embedded_file(*bytes, gltf_.file))
                              : skins_.undecoded(percent_decoded(gltf_.model.images[index].uri), gltf_.file);
    }
    if (!known->second)
        losses_.insert("maps that are missing, or neither PNG nor JPEG");
    if (!known->second || !mirrors(layout))
        return known->second;
    return skins_.hold(
        with_mirror_images(skins_.copy_of(known->second), layout.across == Wrap::mirror, layout.down == Wrap::mirror),
        {gltf_.file.id});
}

/// A level has one set of texture coordinates. The image that shows most decides on them, and is returned; those
/// that lie otherwise are taken out.
TextureUse GltfMaterials::settle_mapping(Shading& shading) {
    if (shading.color == Vec3{} && shading.emission.image != -1 && shading.base.mapping != shading.emission.mapping)
        shading.base = {};
    TextureUse layout;
    for (const auto& [use, name] : {std::pair(&shading.base, "base colour"),
                                    {&shading.emission, "emission"},
                                    {&shading.transmission, "transmission"},
                                    {&shading.normal, "normal"},
                                    {&shading.roughness_metallic, "roughness"},
                                    {&shading.occlusion, "occlusion"}}) {
        if (layout.image == -1) {
            layout = *use;
        } else if (use->image != -1 && use->mapping != layout.mapping) {
            losses_.insert(concat(name, " maps with texture coordinates of their own"));
            *use = {};
            if (use == &shading.emission)
                shading.emission_color = {};
        }
    }
    return layout;
}

/// The one image that shows the material: its base colour, with its holes, its glass and its glow.
SharedImage GltfMaterials::painted(const Shading& shading, const tinygltf::Material& source, const TextureUse& layout) {
    const SourcePos origin{gltf_.file.id};
    const bool masks = source.alphaMode == "MASK";
    SharedImage base = shading.base.image == -1 ? plain_image({}) : image_at(shading.base.image);
    if (!masks && source.alphaMode != "BLEND")
        base = skins_.without_alpha(base, origin);
    const SharedImage glass = image_at(shading.transmission.image), glow = shading.emission_color == Vec3{} ? nullptr
                                                                           : shading.emission.image == -1
                                                                               ? plain_image({})
                                                                               : image_at(shading.emission.image);
    const Color color = color_of(srgb_from_linear(shading.color));
    // A level's cut-outs are cut at half, and its translucent surfaces not at all.
    const bool recuts = masks && (source.alphaCutoff != 0.5 || shading.alpha != 1 || shading.transmitted > 0);
    if (!base || (color == Color{} && !recuts && !glow && !glass && !mirrors(layout)))
        return base;

    ImageSize size = shading.base.image != -1 ? size_of(*base) : ImageSize{};
    for (const SharedImage& layer : {glass, shading.emission.image != -1 ? glow : nullptr})
        if (layer)
            size = {std::max(size.width, layer->width), std::max(size.height, layer->height)};
    Image image = skins_.copy_of(base);
    if (size != ImageSize{} && size != size_of(image))
        image = resized(image, size);
    tint(image, color);
    if (recuts)
        cut_at(image, shading.alpha > 0 ? source.alphaCutoff / shading.alpha : Box::far);
    if (glass)
        thin(image, skins_.pixels_of(glass), most_transmitted * shading.transmitted);
    if (glow)
        add_glow(image, skins_.pixels_of(glow), shading.emission_color);
    if (mirrors(layout))
        image = with_mirror_images(std::move(image), layout.across == Wrap::mirror, layout.down == Wrap::mirror);
    return skins_.hold(std::move(image), origin);
}

MaterialMaps GltfMaterials::maps_of(const Shading& shading, const TextureUse& layout) {
    MaterialMaps maps{.normal = map_at(shading.normal.image, layout),
                      .occlusion = map_at(shading.occlusion.image, layout),
                      .emission = map_at(shading.emission.image, layout),
                      .roughness_metallic = map_at(shading.roughness_metallic.image, layout),
                      .roughness = shading.roughness,
                      .metallic = shading.metallic};
    if (maps.emission || shading.emission.image == -1)
        maps.emission_color = shading.emission_color;
    return maps;
}

Coating GltfMaterials::coating_of(const tinygltf::Material& source) {
    Shading shading = shading_of(gltf_, source);
    const TextureUse layout = settle_mapping(shading);
    const bool masks = source.alphaMode == "MASK", blends = source.alphaMode == "BLEND", emits = mainly_emits(shading);
    const double even_glass = shading.transmission.image == -1 ? most_transmitted * shading.transmitted : 0;
    Material material{.name = source.name,
                      .image = painted(shading, source, layout),
                      .plain_name = true,
                      .opacity = (blends ? shading.alpha : 1) * (1 - even_glass),
                      .unlit = shading.unlit || emits};
    if (!material.unlit)
        material.maps = maps_of(shading, layout);

    // Exporters mark as blended much that has only holes, or no alpha at all; those are far cheaper to draw.
    const Look look = material.opacity < 1 || shading.transmitted > 0 ? Look::translucent
                      : masks                                         ? Look::cutout
                      : blends && material.image                      ? skins_.look_of(material.image)
                                                                      : Look::opaque;
    material.surface = surface_that_looks(look);
    material.surface.drawn = shading.alpha > 0 || !(masks || blends);
    apply_extras(source.extras, material.surface);

    Mapping mapping = layout.mapping;
    for (Vec2* const term : {&mapping.u_step, &mapping.v_step, &mapping.offset})
        *term = {term->x / (layout.across == Wrap::mirror ? 2 : 1), term->y / (layout.down == Wrap::mirror ? 2 : 1)};
    return {.material = std::move(material),
            .mapping = mapping,
            .clamps_across = layout.across == Wrap::clamp,
            .clamps_down = layout.down == Wrap::clamp,
            .two_sided = source.doubleSided,
            .takes_colors = !emits,
            .takes_alpha = blends,
            .least_alpha = masks && shading.alpha > 0 ? 255 * source.alphaCutoff / shading.alpha : 0};
}

}  // namespace levelc::model_reader
