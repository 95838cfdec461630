// A glTF's materials, reduced to what a level has: one image that repeats, and a way of seeing through it.
#pragma once

#include "plugins/models/model_reader/builder.hpp"
#include "plugins/models/model_reader/gltf_shading.hpp"
#include "plugins/models/model_reader/skins.hpp"

#include <set>

namespace levelc::model_reader {

/// What a viewer would show and a level does not, in words.
using Losses = std::set<std::string>;

/// A material, and what is left for a primitive's vertices to do.
struct Coating {
    Material material{};
    Mapping mapping{};
    bool clamps_across = false, clamps_down = false;
    bool two_sided = false;
    bool takes_colors = true;  // the vertices' colours tint it
    bool takes_alpha = false;  // their alpha makes it translucent
    double least_alpha = 0;    // where their alpha, out of 255, is less, it has a hole
};

/// Works each material out on its first use.
class GltfMaterials {
public:
    GltfMaterials(const GltfFile& gltf, Context& context, Builder& builder, Losses& losses)
        : gltf_(gltf), builder_(builder), losses_(losses), skins_(context) {}

    /// -1 is glTF's default material.
    const Coating& coating(int material);
    /// For a mesh that is only a volume, whatever its own material.
    const Coating& undrawn(Contents contents);

    /// The Builder's material for one of these coatings. With a `fade` it is translucent, and its opacity is
    /// multiplied by that.
    Index material_for(const Coating& coating, std::optional<double> fade);

private:
    Coating coating_of(const tinygltf::Material& source);
    TextureUse settle_mapping(Shading& shading);
    SharedImage painted(const Shading& shading, const tinygltf::Material& source, const TextureUse& layout);
    MaterialMaps maps_of(const Shading& shading, const TextureUse& layout);
    SharedImage image_at(int index);
    SharedImage map_at(int index, const TextureUse& layout);
    std::optional<std::string_view> embedded_bytes(int index) const;

    const GltfFile& gltf_;
    Builder& builder_;
    Losses& losses_;
    Skins skins_;
    std::map<int, Coating> coatings_;
    std::map<Contents, Coating> undrawn_;
    std::map<std::pair<const Coating*, std::optional<double>>, Index> added_;
    std::map<int, SharedImage> images_, maps_;
};

}  // namespace levelc::model_reader
