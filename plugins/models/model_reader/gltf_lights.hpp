// KHR_lights_punctual as a level's lights.
#pragma once

#include "plugins/models/model_reader/builder.hpp"
#include "plugins/models/model_reader/gltf_nodes.hpp"

namespace levelc::model_reader {

struct Lamp {
    const tinygltf::Light* light = nullptr;
    Affine placement{};
    Entity keys{};  // of its node's extras; they win over what the light implies
};

/// Null if the node has none.
const tinygltf::Light* light_of(const GltfFile& gltf, const tinygltf::Node& node);

/// Call it once the Builder has all its triangles: the level's size sets how far the lights reach.
void add_lamps(std::span<const Lamp> lamps, Builder& builder);

}  // namespace levelc::model_reader
