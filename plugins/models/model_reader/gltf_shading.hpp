// What a glTF's material says, with its extensions and either of the two shading models brought into one form.
#pragma once

#include "plugins/models/model_reader/gltf_file.hpp"

namespace levelc::model_reader {

/// How a primitive's texture coordinates reach an image.
struct Mapping {
    int uv_set = 0;
    Vec2 u_step{1, 0}, v_step{0, 1}, offset{};

    friend bool operator==(const Mapping&, const Mapping&) = default;
};

enum class Wrap : std::uint8_t { repeat, mirror, clamp };

struct TextureUse {
    int image = -1;  // -1 for none
    Mapping mapping{};
    Wrap across = Wrap::repeat, down = Wrap::repeat;
};

/// Colours are proportional to light.
struct Shading {
    TextureUse base{}, emission{}, transmission{}, normal{}, roughness_metallic{}, occlusion{};
    Vec3 color{1, 1, 1}, emission_color{};
    double alpha = 1, transmitted = 0, roughness = 1, metallic = 1;
    bool unlit = false;
};

Shading shading_of(const GltfFile& gltf, const tinygltf::Material& material);

}  // namespace levelc::model_reader
