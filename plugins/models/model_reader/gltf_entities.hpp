// A glTF's nodes as a level's entities.
#pragma once

#include "plugins/models/model_reader/builder.hpp"
#include "plugins/models/model_reader/gltf_lights.hpp"
#include "plugins/models/model_reader/gltf_nodes.hpp"

namespace levelc::model_reader {

/// Adds the entities in the order of the file's nodes, and sets PlacedNode::entity. Returns the lights that name no
/// class.
std::vector<Lamp> add_entities(const GltfFile& gltf, std::span<PlacedNode> nodes, Builder& builder);

/// A node's name, less the ".001" by which Blender tells copies apart.
std::string_view name_without_number(const tinygltf::Node& node);

}  // namespace levelc::model_reader
