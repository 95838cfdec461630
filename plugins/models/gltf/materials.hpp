// Images, textures and materials.
#pragma once

#include <levelc/model.hpp>
#include "plugins/models/gltf/document.hpp"

namespace levelc::gltf {

/// A material has the position of its paint. With `unlit`, viewers add no light of their own.
/// With `lightmapped`, each reads a white occlusion image through the second UV set: optimisers drop a set that no
/// material reads, and a baked image can take that one's place.
void add_materials(Document& document, const model::Model& model, bool unlit, bool lightmapped);

/// For the mesh of a volume: cut out everywhere, so that no viewer draws it.
Index add_invisible_material(Document& document, Contents contents);

std::string_view name_of(Contents contents);

/// glTF's colours are proportional to light; a level's are sRGB, from 0 to 1 here.
double linear_from_srgb(double channel);

}  // namespace levelc::gltf
