// Images, textures and materials.
#pragma once

#include <levelc/model.hpp>
#include "plugins/gltf/document.hpp"

namespace levelc::gltf {

/// A material has the position of its paint. With `unlit`, viewers add no light of their own.
void add_materials(Document& document, const model::Model& model, bool unlit);

/// glTF's colours are proportional to light; a level's are sRGB, from 0 to 1 here.
double linear_from_srgb(double channel);

}  // namespace levelc::gltf
