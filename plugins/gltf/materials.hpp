// Images, textures and materials.
#pragma once

#include "plugins/gltf/document.hpp"
#include "plugins/model/model.hpp"

namespace levelc::gltf {

/// A material has the position of its paint. With `unlit`, viewers add no light of their own.
void add_materials(Document& document, const model::Model& model, bool unlit);

/// glTF's colours are proportional to light; a level's are sRGB, from 0 to 1 here.
double linear_from_srgb(double channel);

}  // namespace levelc::gltf
