// A glTF's tree of nodes, flattened.
#pragma once

#include "plugins/models/model_reader/gltf_file.hpp"

#include <span>

namespace levelc::model_reader {

/// A point p goes to position + p.x * axes[0] + p.y * axes[1] + p.z * axes[2].
struct Affine {
    std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    Vec3 position{};
};

constexpr Vec3 turned(const Affine& by, const Vec3& v) {
    return by.axes[0] * v.x + by.axes[1] * v.y + by.axes[2] * v.z;
}

/// First `inner`, then `outer`.
constexpr Affine combined(const Affine& outer, const Affine& inner) {
    return {{turned(outer, inner.axes[0]), turned(outer, inner.axes[1]), turned(outer, inner.axes[2])},
            outer.position + turned(outer, inner.position)};
}

struct PlacedNode {
    const tinygltf::Node* node = nullptr;
    Affine placement{};   // in the file's space
    Index parent = none;  // an earlier PlacedNode
    Index entity = 0;     // the owner of its mesh
    bool hidden = false;  // KHR_node_visibility hides it, or a node above it
};

/// The nodes of the file's scene, each after its parent. Throws Error unless they form a tree.
std::vector<PlacedNode> place_nodes(const GltfFile& gltf);

}  // namespace levelc::model_reader
