#include "plugins/models/model_reader/gltf_materials.hpp"

namespace levelc::model_reader {
namespace {

/// What gives a material its colour, in either of glTF's two shading models.
struct BaseColor {
    std::vector<double> factor;
    int texture = -1, uv_set = 0;
    const tinygltf::Value* transform = nullptr;
};

BaseColor base_color_of(const tinygltf::Material& material) {
    const std::string transform = "KHR_texture_transform";
    const tinygltf::Value& older = extension_of(material.extensions, "KHR_materials_pbrSpecularGlossiness");
    if (older.IsObject()) {
        const tinygltf::Value& use = member_of(older, "diffuseTexture");
        return {numbers_of(member_of(older, "diffuseFactor")), index_or(member_of(use, "index"), -1),
                index_or(member_of(use, "texCoord"), 0), &member_of(member_of(use, "extensions"), transform)};
    }
    const tinygltf::TextureInfo& use = material.pbrMetallicRoughness.baseColorTexture;
    return {material.pbrMetallicRoughness.baseColorFactor, use.index, use.texCoord,
            &extension_of(use.extensions, transform)};
}

Coating mapping_of(const BaseColor& base) {
    const auto pair = [&](const std::string& key, Vec2 fallback) {
        const std::vector<double> numbers = numbers_of(member_of(*base.transform, key));
        return numbers.size() == 2 ? Vec2{numbers[0], numbers[1]} : fallback;
    };
    const double angle = number_or(member_of(*base.transform, "rotation"), 0);
    const Vec2 scale = pair("scale", {1, 1});
    return {.uv_set = index_or(member_of(*base.transform, "texCoord"), base.uv_set),
            .u_step = Vec2{std::cos(angle), -std::sin(angle)} * scale.x,
            .v_step = Vec2{std::sin(angle), std::cos(angle)} * scale.y,
            .offset = pair("offset", {})};
}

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

void tint(Image& image, Color color) {
    for (std::size_t i = 0; i < image.rgba.size(); i += 4)
        for (std::size_t k = 0; const unsigned share : {color.red, color.green, color.blue}) {
            std::uint8_t& channel = image.rgba[i + k++];
            channel = static_cast<std::uint8_t>((channel * share + 127) / 255);
        }
}

/// A level's cut-outs are cut at half.
void cut_at(Image& image, double least_alpha) {
    for (std::size_t alpha = 3; alpha < image.rgba.size(); alpha += 4)
        image.rgba[alpha] = image.rgba[alpha] >= 255 * least_alpha ? 255 : 0;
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

}  // namespace

const Coating& GltfMaterials::coating(int material) {
    if (!coatings_.contains(material))
        coatings_[material] =
            add(material == -1 ? tinygltf::Material() : item_at(gltf_, gltf_.model.materials, "materials", material));
    return coatings_[material];
}

const Coating& GltfMaterials::undrawn(Contents contents) {
    if (!undrawn_.contains(contents))
        undrawn_[contents].material = builder_.add_material(
            {.name = contents == Contents::clip ? "clip" : "trigger", .surface = volume_surface(contents)});
    return undrawn_[contents];
}

SharedImage GltfMaterials::image_of(int texture) {
    const tinygltf::Texture& use = item_at(gltf_, gltf_.model.textures, "textures", texture);
    const int webp = index_or(member_of(extension_of(use.extensions, "EXT_texture_webp"), "source"), -1);
    const int index = use.source != -1 ? use.source : webp;
    const auto [known, fresh] = images_.try_emplace(index);
    if (!fresh || index == -1)
        return known->second;
    const tinygltf::Image& image = item_at(gltf_, gltf_.model.images, "images", index);
    if (!image.uri.empty())
        return known->second = skins_.named(percent_decoded(image.uri), gltf_.file, {gltf_.file.id});
    const std::string_view bytes =
        image.bufferView != -1
            ? view_bytes(gltf_, image.bufferView)
            : std::string_view(reinterpret_cast<const char*>(image.image.data()), image.image.size());
    return known->second = skins_.embedded(bytes, concat("/images/", index), gltf_.file);
}

Coating GltfMaterials::add(const tinygltf::Material& source) {
    BaseColor base = base_color_of(source);
    base.factor.resize(4, 1);
    const Color color = color_of(srgb_from_linear({base.factor[0], base.factor[1], base.factor[2]}));
    const double alpha = std::clamp(base.factor[3], 0.0, 1.0);
    const bool masks = source.alphaMode == "MASK", blends = source.alphaMode == "BLEND";

    Material material{.name = source.name,
                      .image = base.texture == -1 ? plain_image({}) : image_of(base.texture),
                      .plain_name = true,
                      .opacity = blends ? alpha : 1};
    const bool recuts = masks && (source.alphaCutoff != 0.5 || alpha != 1);
    if (material.image && (color != Color{} || recuts)) {
        Image image = skins_.copy_of(material.image, {gltf_.file.id});
        tint(image, color);
        if (recuts)
            cut_at(image, alpha > 0 ? source.alphaCutoff / alpha : Box::far);
        material.image = std::make_shared<const Image>(std::move(image));
    }

    // Exporters mark as blended much that has only holes, or no alpha at all; those are far cheaper to draw.
    const Look by_alpha = material.image && (masks || blends) ? skins_.look_of(material.image) : Look::opaque;
    material.surface = surface_that_looks(masks ? Look::cutout : material.opacity < 1 ? Look::translucent : by_alpha);
    material.surface.drawn = alpha > 0 || !(masks || blends);
    if (!masks && !blends)
        material.image = skins_.without_alpha(material.image, {gltf_.file.id});
    apply_extras(source.extras, material.surface);

    Coating coating = mapping_of(base);
    coating.material = builder_.add_material(std::move(material), source.doubleSided);
    return coating;
}

}  // namespace levelc::model_reader
