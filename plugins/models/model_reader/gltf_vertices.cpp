#include "plugins/models/model_reader/gltf_vertices.hpp"

namespace levelc::model_reader {
namespace {

Vec3 vector_of(const Element& element) { return {element[0], element[1], element[2]}; }

/// Empty for the accessor -1.
std::vector<Element> read_for_each_vertex(const GltfFile& gltf, int accessor, int least_width, std::size_t count) {
    if (accessor == -1)
        return {};
    if (item_at(gltf, gltf.model.accessors, "accessors", accessor).count != count)
        refuse_gltf(gltf, concat("/accessors/", accessor, " has another count than its primitive's positions"));
    return read_accessor(gltf, accessor, least_width);
}

void morph(const GltfFile& gltf, const tinygltf::Primitive& primitive, std::span<const double> weights,
           const std::string& attribute, std::vector<Element>& values) {
    for (std::size_t target = 0; target < std::min(weights.size(), primitive.targets.size()); ++target) {
        const auto found = primitive.targets[target].find(attribute);
        if (weights[target] == 0 || values.empty() || found == primitive.targets[target].end())
            continue;
        const std::vector<Element> steps = read_for_each_vertex(gltf, found->second, 3, values.size());
        for (std::size_t i = 0; i < steps.size(); ++i)
            for (std::size_t k = 0; k < 3; ++k)
                values[i][k] += weights[target] * steps[i][k];
    }
}

/// The joints that hold each vertex, four to a set.
struct Influences {
    int accessor = -1;
    std::vector<Element> joints{}, weights{};
};

std::vector<Influences> influences_of(const GltfFile& gltf, const tinygltf::Primitive& primitive, std::size_t count) {
    constexpr std::size_t most_sets = 4;
    std::vector<Influences> sets;
    while (sets.size() < most_sets) {
        const int joints = attribute_of(primitive, concat("JOINTS_", sets.size())),
                  weights = attribute_of(primitive, concat("WEIGHTS_", sets.size()));
        if (joints == -1 || weights == -1)
            break;
        sets.push_back(
            {joints, read_for_each_vertex(gltf, joints, 4, count), read_for_each_vertex(gltf, weights, 4, count)});
    }
    return sets;
}

/// The mean of a vertex's joints, by their weights. Nothing if none holds it.
std::optional<Affine> blend_of(const GltfFile& gltf, std::span<const Influences> sets, std::size_t vertex,
                               std::span<const Affine> pose) {
    Affine sum{.axes = {}};
    double total = 0;
    for (const auto& [accessor, joints, weights] : sets) {
        for (std::size_t k = 0; k < 4; ++k) {
            const double weight = weights[vertex][k];
            if (!(weight > 0))
                continue;
            if (!is_place_among(joints[vertex][k], pose.size()))
                refuse_gltf(gltf,
                            concat("/accessors/", accessor, " names a joint beyond the ", pose.size(), " of its skin"));
            const Affine& joint = pose[static_cast<std::size_t>(joints[vertex][k])];
            for (std::size_t axis = 0; axis < 3; ++axis)
                sum.axes[axis] += joint.axes[axis] * weight;
            sum.position += joint.position * weight;
            total += weight;
        }
    }
    if (total == 0)
        return std::nullopt;
    return Affine{{sum.axes[0] / total, sum.axes[1] / total, sum.axes[2] / total}, sum.position / total};
}

/// A joint that is not in the scene leaves its vertices as they were bound.
Pose pose_of(const GltfFile& gltf, int index, std::span<const Affine* const> placement_of_node) {
    const tinygltf::Skin& skin = item_at(gltf, gltf.model.skins, "skins", index);
    std::vector<Element> columns;
    if (skin.inverseBindMatrices != -1)
        columns = read_matrices(gltf, skin.inverseBindMatrices, skin.joints.size());
    Pose pose(skin.joints.size());
    for (std::size_t i = 0; i < pose.size(); ++i) {
        item_at(gltf, gltf.model.nodes, "nodes", skin.joints[i]);
        const auto column = [&](std::size_t k) { return vector_of(columns[4 * i + k]); };
        if (const Affine* const joint = placement_of_node[skin.joints[i]])
            pose[i] = columns.empty() ? *joint : combined(*joint, {{column(0), column(1), column(2)}, column(3)});
    }
    return pose;
}

}  // namespace

int attribute_of(const tinygltf::Primitive& primitive, const std::string& name) {
    const auto found = primitive.attributes.find(name);
    return found != primitive.attributes.end() ? found->second : -1;
}

std::span<const double> morph_weights_of(const GltfFile& gltf, const tinygltf::Node& node) {
    return node.weights.empty() ? item_at(gltf, gltf.model.meshes, "meshes", node.mesh).weights : node.weights;
}

std::map<int, Pose> poses_of(const GltfFile& gltf, std::span<const PlacedNode> nodes) {
    std::vector<const Affine*> placement_of_node(gltf.model.nodes.size());
    for (const PlacedNode& placed : nodes)
        placement_of_node[placed.node - gltf.model.nodes.data()] = &placed.placement;
    std::map<int, Pose> poses;
    for (const PlacedNode& placed : nodes)
        if (const int skin = placed.node->skin; skin != -1 && !poses.contains(skin))
            poses[skin] = pose_of(gltf, skin, placement_of_node);
    return poses;
}

PlacedVertices vertices_of(const GltfFile& gltf, const tinygltf::Primitive& primitive, const PlacedNode& placed,
                           std::span<const Affine> pose, int uv_set) {
    std::vector<Element> positions = read_accessor(gltf, attribute_of(primitive, "POSITION"), 3);
    const std::size_t count = positions.size();
    const auto attribute = [&](const std::string& name, int least_width) {
        return read_for_each_vertex(gltf, attribute_of(primitive, name), least_width, count);
    };
    std::vector<Element> normals = attribute("NORMAL", 3);
    const std::vector<Element> colors = attribute("COLOR_0", 3), uvs = attribute(concat("TEXCOORD_", uv_set), 2);
    morph(gltf, primitive, morph_weights_of(gltf, *placed.node), "POSITION", positions);
    morph(gltf, primitive, morph_weights_of(gltf, *placed.node), "NORMAL", normals);
    const std::vector<Influences> sets =
        pose.empty() ? std::vector<Influences>() : influences_of(gltf, primitive, count);

    PlacedVertices result{std::vector<Vertex>(count), std::vector<bool>(count)};
    for (std::size_t i = 0; i < count; ++i) {
        const Affine placement = blend_of(gltf, sets, i, pose).value_or(placed.placement);
        const auto& [x, y, z] = placement.axes;
        Vertex& vertex = result.vertices[i];
        result.mirrored[i] = dot(cross(x, y), z) < 0;
        vertex.position = placement.position + turned(placement, vector_of(positions[i]));
        // Normals go by the inverse transpose, whose columns are these up to a factor.
        if (!normals.empty())
            vertex.normal = turned({{cross(y, z), cross(z, x), cross(x, y)}}, vector_of(normals[i])) *
                            (result.mirrored[i] ? -1 : 1);
        if (!uvs.empty())
            vertex.uv = {uvs[i][0], uvs[i][1]};
        if (!colors.empty())
            vertex.color = color_of(srgb_from_linear(vector_of(colors[i])), colors[i][3]);
    }
    return result;
}

}  // namespace levelc::model_reader
