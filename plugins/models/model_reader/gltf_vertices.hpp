// A primitive's vertices where a viewer shows them before any animation plays.
#pragma once

#include "plugins/models/model_reader/builder.hpp"
#include "plugins/models/model_reader/gltf_nodes.hpp"

namespace levelc::model_reader {

/// The accessor of that name; -1 if the primitive has none.
int attribute_of(const tinygltf::Primitive& primitive, const std::string& name);

/// How much each morph target of the node's mesh counts.
std::span<const double> morph_weights_of(const GltfFile& gltf, const tinygltf::Node& node);

/// For each joint of a skin, what takes a vertex from where it was bound to where that joint now holds it.
using Pose = std::vector<Affine>;

/// By their places in the file's list, for the skins that the nodes use.
std::map<int, Pose> poses_of(const GltfFile& gltf, std::span<const PlacedNode> nodes);

struct PlacedVertices {
    std::vector<Vertex> vertices{};  // in the file's space, with the coordinates of the set that was asked for
    std::vector<bool> mirrored{};    // for each: its triangles have been turned inside out
};

/// `pose` is empty for a mesh without a skin, which its node places.
PlacedVertices vertices_of(const GltfFile& gltf, const tinygltf::Primitive& primitive, const PlacedNode& placed,
                           std::span<const Affine> pose, int uv_set);

}  // namespace levelc::model_reader
