// The scene graph.
#pragma once

#include <levelc/model.hpp>
#include "plugins/common/tables/keys.hpp"
#include "plugins/gltf/document.hpp"

namespace levelc::gltf {

/// Adds the scene, with a node for each layer, group and entity, and the meshes and lights that those hold.
void add_scene(Document& document, const Scene& scene, const model::Model& model, tables::KeyTable keys,
               bool with_lights);

}  // namespace levelc::gltf
