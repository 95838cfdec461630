#include "plugins/models/model_reader/gltf_entities.hpp"

#include <levelc/entity.hpp>
#include <levelc/geometry/tolerances.hpp>

#include <set>

namespace levelc::model_reader {
namespace {

/// Nothing for a nested object, which is some program's own data.
std::optional<std::string> key_text(const tinygltf::Value& value) {
    if (value.IsString())
        return value.Get<std::string>();
    if (value.IsBool())
        return value.Get<bool>() ? "1" : "0";
    std::string text;
    for (const double number : value.IsNumber() ? std::vector{value.GetNumberAsDouble()} : numbers_of(value))
        append(text, text.empty() ? "" : " ", number);
    return text.empty() ? std::nullopt : std::optional(text);
}

Entity entity_of_extras(const tinygltf::Value& extras, FileId file) {
    Entity entity{.origin = {file}};
    for (const auto& [key, value] : extras.Get<tinygltf::Value::Object>()) {
        if (const auto text = key_text(value); text && key == "classname")
            entity.class_name = *text;
        else if (text)
            entity.properties.push_back({key, *text, entity.origin});
    }
    return entity;
}

/// For a node whose extras name no class. Empty if it is no entity.
std::string_view implied_class(const tinygltf::Node& node, bool has_keys, bool is_bone) {
    if (node.mesh != -1 || !node.children.empty())
        return has_keys ? "func_group" : "";
    if (node.camera != -1 || is_bone)
        return "";
    return node.name.empty() && has_keys ? "info_null" : name_without_number(node);
}

/// An entity faces along its node's +X. Keys that say so already stay as they are.
void set_facing(Entity& entity, const Affine& placement, const Builder& builder) {
    const auto axis = [&](const Vec3& own) { return normalized(builder.direction_of(turned(placement, own))); };
    const Vec3 forward = axis({1, 0, 0}), left = axis({0, 0, -1}), up = axis({0, 1, 0});
    constexpr double noise = 1e-4;
    const bool upright = up.z > 1 - noise * noise;
    if (upright && length(forward - Vec3{1, 0, 0}) < noise)
        return;
    const bool has_key =
        find_property(entity, "angle") || find_property(entity, "angles") || find_property(entity, "mangle");
    if (has_key && length(forward - forward_of(angles_of(entity))) < noise)
        return;

    const auto degrees = [](double y, double x) { return std::round(std::atan2(y, x) / radians(1) * 1000) / 1000; };
    const double yaw = std::fmod(degrees(forward.y, forward.x) + 360, 360);
    std::erase_if(entity.properties, [](const Property& property) {
        return property.key == "angle" || property.key == "angles" || property.key == "mangle";
    });
    if (upright)
        set_property(entity, "angle", concat(rounded(yaw)));
    else
        set_property(
            entity, "angles",
            to_text({degrees(-forward.z, std::hypot(forward.x, forward.y)), rounded(yaw), degrees(left.z, up.z)}));
}

void place_entity(Entity& entity, const PlacedNode& placed, bool has_mesh, const Builder& builder) {
    const Vec3 position = rounded(builder.position_of(placed.placement.position));
    if (!(length(position) < geometry::tolerance::world_extent))
        throw Error(entity.origin, "out-of-range",
                    concat("the node ", excerpt(placed.node->name), " lies too far off"));
    const std::string name = lower(base_class(entity));
    if (name == "func_group" || name.starts_with("func_detail"))
        return;
    if (has_mesh) {
        entity.pivot = position;
        return;
    }
    set_property(entity, "origin", to_text(position));
    if (!is_light(entity))  // there, `angle` is the width of a cone
        set_facing(entity, placed.placement, builder);
}

void add_to_world(const Entity& keys, Scene& scene) {
    Entity& world = scene.entities.front();
    if (!keys.class_name.empty())
        world.class_name = keys.class_name;
    world.properties.insert(world.properties.end(), keys.properties.begin(), keys.properties.end());
}

/// For each node, whether it or any below it has a mesh.
std::vector<bool> meshes_below(std::span<const PlacedNode> nodes) {
    std::vector<bool> found(nodes.size());
    for (std::size_t i = nodes.size(); i-- > 0;) {
        found[i] = found[i] || nodes[i].node->mesh != -1;
        if (found[i] && nodes[i].parent != none)
            found[nodes[i].parent] = true;
    }
    return found;
}

/// For each node, whether it is a joint or hangs from one, as the marker of a bone's end does.
std::vector<bool> bones_among(std::span<const PlacedNode> nodes, const tinygltf::Model& model) {
    std::set<std::ptrdiff_t> joints;
    for (const tinygltf::Skin& skin : model.skins)
        joints.insert(skin.joints.begin(), skin.joints.end());
    std::vector<bool> found(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i)
        found[i] =
            joints.contains(nodes[i].node - model.nodes.data()) || (nodes[i].parent != none && found[nodes[i].parent]);
    return found;
}

}  // namespace

std::string_view name_without_number(const tinygltf::Node& node) {
    const std::string_view name = node.name;
    const std::size_t dot = name.find_last_not_of("0123456789");
    return dot != std::string_view::npos && dot > 0 && name[dot] == '.' ? name.substr(0, dot) : name;
}

std::vector<Lamp> add_entities(const GltfFile& gltf, std::span<PlacedNode> nodes, Builder& builder) {
    Scene& scene = builder.scene();
    const tinygltf::Model& model = gltf.model;
    if (!model.scenes.empty())
        add_to_world(entity_of_extras(model.scenes[std::max(model.defaultScene, 0)].extras, gltf.file.id), scene);
    const std::vector<bool> has_mesh = meshes_below(nodes), is_bone = bones_among(nodes, model);

    std::map<std::ptrdiff_t, Index> in_file_order;
    for (Index i = 0; i < nodes.size(); ++i)
        in_file_order[nodes[i].node - model.nodes.data()] = i;
    std::vector<Lamp> lamps;
    for (const auto& [number, i] : in_file_order) {
        PlacedNode& placed = nodes[i];
        Entity entity = entity_of_extras(placed.node->extras, gltf.file.id);
        placed.entity = none;
        if (const tinygltf::Light* light = light_of(gltf, *placed.node); light && entity.class_name.empty()) {
            lamps.push_back({light, placed.placement, std::move(entity)});
            continue;
        }
        if (entity.class_name.empty())
            entity.class_name = implied_class(*placed.node, !entity.properties.empty(), is_bone[i]);
        if (equal_ignoring_case(base_class(entity), "worldspawn")) {
            add_to_world(entity, scene);
        } else if (!entity.class_name.empty()) {
            place_entity(entity, placed, has_mesh[i], builder);
            placed.entity = static_cast<Index>(scene.entities.size());
            scene.entities.push_back(std::move(entity));
        }
    }

    for (PlacedNode& placed : nodes) {
        const Index outer = placed.parent != none ? nodes[placed.parent].entity : 0;
        if (placed.entity == none)
            placed.entity = outer;
        else if (scene.entities[outer].class_name == "func_group")
            scene.entities[placed.entity].parent = outer;
    }
    return lamps;
}

}  // namespace levelc::model_reader
