// Materials, with all the images that they name.
#pragma once

#include <levelc/model.hpp>
#include "plugins/models/gltf/textures.hpp"

namespace levelc::gltf {

inline constexpr std::string_view lightmap_extension = "MOZ_lightmap";

struct MaterialOptions {
    bool unlit = false;        // viewers add no light of their own
    bool lightmap_uv = false;  // all that takes light has a second UV set, even without a lightmap
    bool maps = false;         // Material::maps count
    bool panoramas = false;    // skies lose their wallpaper
    bool images_beside = false;
    Sampling filter = Sampling::nearest;
};

/// What a material reads of its vertices, besides their positions and normals.
struct Attributes {
    bool uv = false, lightmap_uv = false, tangent = false;
};

/// A material has the position of its paint, and so has what it reads.
std::vector<Attributes> add_materials(Document& document, const Scene& scene, const model::Model& model,
                                      const MaterialOptions& options, WriteContext& context);

/// For the mesh of a volume: cut out everywhere, so that no viewer draws it.
Index add_invisible_material(Document& document, Contents contents);

}  // namespace levelc::gltf
