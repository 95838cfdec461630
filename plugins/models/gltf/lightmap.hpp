// A second UV set, in which every triangle of the file has a place of its own.
#pragma once

#include <levelc/model.hpp>

namespace levelc::gltf {

/// One UV from 0 to 1 for each model::Vertex::corner. In a lightmap of `side` texels, islands are two texels apart;
/// if there are too many for that, it holds for a side that is doubled until they fit. `scale` is the Scene's.
std::vector<Vec2> lightmap_uvs(const model::Model& model, double scale, double side);

}  // namespace levelc::gltf
