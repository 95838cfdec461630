#include "plugins/models/model_reader/gltf_nodes.hpp"

namespace levelc::model_reader {
namespace {

Affine own_transform(const GltfFile& gltf, int index) {
    const tinygltf::Node& node = gltf.model.nodes[index];
    const auto has = [&](const std::vector<double>& numbers, std::size_t count, std::string_view key) {
        if (!numbers.empty() && numbers.size() != count)
            refuse_gltf(gltf, concat("/nodes/", index, '/', key, " must have ", count, " numbers"));
        return !numbers.empty();
    };
    const auto vector_at = [](const std::vector<double>& numbers, std::size_t i) {
        return Vec3{numbers[i], numbers[i + 1], numbers[i + 2]};
    };
    if (const auto& m = node.matrix; has(m, 16, "matrix"))
        return {{vector_at(m, 0), vector_at(m, 4), vector_at(m, 8)}, vector_at(m, 12)};

    Affine own;
    if (has(node.rotation, 4, "rotation")) {
        const Vec3 axis = vector_at(node.rotation, 0);
        const double scalar = node.rotation[3], norm = dot(axis, axis) + scalar * scalar;
        for (Vec3& v : own.axes)
            v += norm > 0 ? cross(axis, cross(axis, v) + v * scalar) * (2 / norm) : Vec3{};
    }
    if (has(node.scale, 3, "scale"))
        own.axes = {own.axes[0] * node.scale[0], own.axes[1] * node.scale[1], own.axes[2] * node.scale[2]};
    if (has(node.translation, 3, "translation"))
        own.position = vector_at(node.translation, 0);
    return own;
}

/// A file without a scene is a library of parts, and all of them are shown.
std::vector<int> roots_of(const GltfFile& gltf) {
    const tinygltf::Model& model = gltf.model;
    if (!model.scenes.empty())
        return item_at(gltf, model.scenes, "scenes", std::max(model.defaultScene, 0)).nodes;
    std::vector<bool> is_child(model.nodes.size());
    for (const tinygltf::Node& node : model.nodes)
        for (const int child : node.children)
            is_child[&item_at(gltf, model.nodes, "nodes", child) - model.nodes.data()] = true;
    std::vector<int> roots;
    for (std::size_t i = 0; i < is_child.size(); ++i)
        if (!is_child[i])
            roots.push_back(static_cast<int>(i));
    return roots;
}

}  // namespace

std::vector<PlacedNode> place_nodes(const GltfFile& gltf) {
    std::vector<PlacedNode> placed;
    std::vector<bool> seen(gltf.model.nodes.size());
    const auto place = [&](int index, Index parent) {
        const tinygltf::Node& node = item_at(gltf, gltf.model.nodes, "nodes", index);
        if (seen[index])
            refuse_gltf(gltf, concat("/nodes/", index, " has two parents, or is its own ancestor"));
        seen[index] = true;
        const Affine both = combined(parent != none ? placed[parent].placement : Affine{}, own_transform(gltf, index));
        if (!is_finite(both.axes[0] + both.axes[1] + both.axes[2] + both.position))
            refuse_gltf(gltf, concat("/nodes/", index, " has a transform that is too large"));
        const tinygltf::Value& visible = member_of(extension_of(node.extensions, "KHR_node_visibility"), "visible");
        const bool hidden = (parent != none && placed[parent].hidden) || (visible.IsBool() && !visible.Get<bool>());
        placed.push_back({.node = &node, .placement = both, .parent = parent, .hidden = hidden});
    };
    for (const int root : roots_of(gltf))
        place(root, none);
    for (Index parent = 0; parent < placed.size(); ++parent)
        for (const int child : placed[parent].node->children)
            place(child, parent);
    return placed;
}

}  // namespace levelc::model_reader
