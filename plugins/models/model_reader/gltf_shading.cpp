#include "plugins/models/model_reader/gltf_shading.hpp"

namespace levelc::model_reader {
namespace {

const std::string transform_extension = "KHR_texture_transform";

Mapping mapping_of(int uv_set, const tinygltf::Value& transform) {
    const auto pair = [&](const std::string& key, Vec2 fallback) {
        const std::vector<double> numbers = numbers_of(member_of(transform, key));
        return numbers.size() == 2 ? Vec2{numbers[0], numbers[1]} : fallback;
    };
    const double angle = number_or(member_of(transform, "rotation"), 0);
    const Vec2 scale = pair("scale", {1, 1});
    return {.uv_set = index_or(member_of(transform, "texCoord"), uv_set),
            .u_step = Vec2{std::cos(angle), -std::sin(angle)} * scale.x,
            .v_step = Vec2{std::sin(angle), std::cos(angle)} * scale.y,
            .offset = pair("offset", {})};
}

Wrap wrap_of(int mode) {
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::mirror
           : mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE ? Wrap::clamp
                                                         : Wrap::repeat;
}

TextureUse use_of(const GltfFile& gltf, int index, int uv_set, const tinygltf::Value& transform) {
    if (index == -1)
        return {};
    const tinygltf::Texture& texture = item_at(gltf, gltf.model.textures, "textures", index);
    TextureUse use{texture.source, mapping_of(uv_set, transform)};
    for (const auto& [name, extension] : texture.extensions)  // such as WebP's
        if (use.image == -1)
            use.image = index_or(member_of(extension, "source"), -1);
    if (texture.sampler != -1) {
        const tinygltf::Sampler& sampler = item_at(gltf, gltf.model.samplers, "samplers", texture.sampler);
        use.across = wrap_of(sampler.wrapS);
        use.down = wrap_of(sampler.wrapT);
    }
    return use;
}

template <class TextureInfo>
TextureUse use_of(const GltfFile& gltf, const TextureInfo& info) {
    return use_of(gltf, info.index, info.texCoord, extension_of(info.extensions, transform_extension));
}

/// For an extension's texture, which the library leaves as JSON.
TextureUse use_of(const GltfFile& gltf, const tinygltf::Value& info) {
    return use_of(gltf, index_or(member_of(info, "index"), -1), index_or(member_of(info, "texCoord"), 0),
                  member_of(member_of(info, "extensions"), transform_extension));
}

double share_of(double value) { return std::clamp(value, 0.0, 1.0); }

void set_base_factor(Shading& shading, std::vector<double> factor) {
    factor.resize(4, 1);
    shading.color = {share_of(factor[0]), share_of(factor[1]), share_of(factor[2])};
    shading.alpha = share_of(factor[3]);
}

}  // namespace

Shading shading_of(const GltfFile& gltf, const tinygltf::Material& material) {
    const auto extension = [&](std::string_view name) -> const tinygltf::Value& {
        return extension_of(material.extensions, concat("KHR_materials_", name));
    };
    Shading shading{.unlit = material.extensions.contains("KHR_materials_unlit")};
    if (const tinygltf::Value& older = extension("pbrSpecularGlossiness"); older.IsObject()) {
        set_base_factor(shading, numbers_of(member_of(older, "diffuseFactor")));
        shading.base = use_of(gltf, member_of(older, "diffuseTexture"));
        shading.roughness = 1 - share_of(number_or(member_of(older, "glossinessFactor"), 1));
        shading.metallic = 0;
    } else {
        const tinygltf::PbrMetallicRoughness& newer = material.pbrMetallicRoughness;
        set_base_factor(shading, newer.baseColorFactor);
        shading.base = use_of(gltf, newer.baseColorTexture);
        shading.roughness_metallic = use_of(gltf, newer.metallicRoughnessTexture);
        shading.roughness = share_of(newer.roughnessFactor);
        shading.metallic = share_of(newer.metallicFactor);
    }
    if (shading.unlit)  // the rest is only for viewers that do not know the extension
        return {.base = shading.base, .color = shading.color, .alpha = shading.alpha, .metallic = 0, .unlit = true};

    shading.normal = use_of(gltf, material.normalTexture);
    shading.occlusion = use_of(gltf, material.occlusionTexture);
    if (const std::vector<double>& factor = material.emissiveFactor; factor.size() == 3)
        shading.emission_color =
            Vec3{share_of(factor[0]), share_of(factor[1]), share_of(factor[2])} *
            std::max(number_or(member_of(extension("emissive_strength"), "emissiveStrength"), 1), 0.0);
    if (shading.emission_color != Vec3{})
        shading.emission = use_of(gltf, material.emissiveTexture);
    shading.transmitted = share_of(number_or(member_of(extension("transmission"), "transmissionFactor"), 0));
    if (shading.transmitted > 0)
        shading.transmission = use_of(gltf, member_of(extension("transmission"), "transmissionTexture"));
    return shading;
}

}  // namespace levelc::model_reader
