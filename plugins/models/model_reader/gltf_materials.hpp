// A glTF's materials, reduced to what a level has: one image, and a way of seeing through it.
#pragma once

#include "plugins/models/model_reader/builder.hpp"
#include "plugins/models/model_reader/gltf_file.hpp"
#include "plugins/models/model_reader/skins.hpp"

namespace levelc::model_reader {

/// One of the Builder's materials, and how a primitive's texture coordinates reach its image.
struct Coating {
    Index material = 0;
    int uv_set = 0;
    Vec2 u_step{1, 0}, v_step{0, 1}, offset{};
};

/// Adds each material to the Builder on its first use.
class GltfMaterials {
public:
    GltfMaterials(const GltfFile& gltf, Context& context, Builder& builder)
        : gltf_(gltf), builder_(builder), skins_(context) {}

    /// -1 is glTF's default material.
    const Coating& coating(int material);
    /// For a mesh that is only a volume, whatever its own material.
    const Coating& undrawn(Contents contents);

private:
    Coating add(const tinygltf::Material& source);
    SharedImage image_of(int texture);

    const GltfFile& gltf_;
    Builder& builder_;
    Skins skins_;
    std::map<int, Coating> coatings_;
    std::map<Contents, Coating> undrawn_;
    std::map<int, SharedImage> images_;
};

}  // namespace levelc::model_reader
