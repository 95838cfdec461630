// The scene graph.
#pragma once

#include <levelc/model.hpp>
#include "plugins/models/gltf/lights.hpp"
#include "plugins/models/gltf/meshes.hpp"
#include "plugins/models/gltf/volumes.hpp"
#include "plugins/tables/rows/keys.hpp"

namespace levelc::gltf {

struct SceneOptions {
    std::optional<LightUnits> lights{};  // nothing for no lamps
    model::Grouping grouping{};          // as the Model was made with
    VolumeChoice volumes{};
    bool animations = true;
    std::size_t chunks = 1;  // the most that the world's object is cut into
    bool cells = false;
};

/// Adds the scene, with a node for each layer, group and entity, and the meshes and lights that those hold.
void add_scene(Document& document, const Scene& scene, const MeshSource& source, tables::KeyTable keys,
               const SceneOptions& options);

}  // namespace levelc::gltf
