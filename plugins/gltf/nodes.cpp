#include "plugins/gltf/nodes.hpp"

#include "plugins/gltf/lights.hpp"
#include "plugins/gltf/meshes.hpp"

#include <levelc/entity.hpp>

namespace levelc::gltf {
namespace {

struct Quaternion {
    Vec3 vector{};
    double scalar = 1;

    friend bool operator==(const Quaternion&, const Quaternion&) = default;
};

/// `b`, then `a`.
Quaternion operator*(const Quaternion& a, const Quaternion& b) {
    return {b.vector * a.scalar + a.vector * b.scalar + cross(a.vector, b.vector),
            a.scalar * b.scalar - dot(a.vector, b.vector)};
}

Quaternion turn_about(const Vec3& axis, double angle) { return {axis * std::sin(angle / 2), std::cos(angle / 2)}; }

/// With Y up: takes +X to where the entity faces.
Quaternion facing(const Angles& angles) {
    const auto turn = [](const Vec3& axis, double degrees) {
        return turn_about(axis, radians(std::fmod(degrees, 360)));
    };
    return turn({0, 1, 0}, angles.yaw) * turn({0, 0, -1}, angles.pitch) * turn({1, 0, 0}, angles.roll);
}

/// With Y up: takes -Z, along which glTF's lights shine, to `beam`.
Quaternion aiming(const Vec3& beam) {
    return turn_about({0, 1, 0}, std::atan2(-beam.x, -beam.z)) *
           turn_about({1, 0, 0}, std::asin(std::clamp(beam.y, -1.0, 1.0)));
}

struct Node {
    std::string name{};
    const Entity* entity = nullptr;
    const model::Object* object = nullptr;
    Index light = none;
    std::vector<Index> children{};
    Vec3 pivot{};  // in the Scene's space
    Quaternion rotation{};
};

const Record* own_record(const Scene& scene, Index entity) {
    const Index record = scene.entities[entity].record;
    return record < scene.records.size() && scene.records[record].entity == entity ? &scene.records[record] : nullptr;
}

/// A node's transform would move its children too, so layers and groups have none.
void place_entity(Node& node, const Record* record) {
    if (is_static(*node.entity) || !node.children.empty() || record == nullptr)
        return;
    node.pivot = node.entity->pivot.value_or(record->position);
    // On brushes, `angle` is a direction of travel; on a light, the width of its cone.
    if (node.object == nullptr && is_empty(record->bounds) && !is_light(*node.entity))
        node.rotation = facing(angles_of(*node.entity));
}

struct Tree {
    std::vector<Node> nodes;
    std::vector<Index> roots;
    std::vector<Index> node_of_entity;  // none for one that is left out
};

Tree entity_tree(const Scene& scene, const model::Model& model) {
    std::vector<const model::Object*> objects(scene.entities.size());
    for (const model::Object& object : model.objects)
        if (object.entity != none)
            objects[object.entity] = &object;

    Tree tree{.nodes = {}, .roots = {}, .node_of_entity = std::vector<Index>(scene.entities.size(), none)};
    std::vector<Index> kept;
    for (Index i = 0; i < scene.entities.size(); ++i) {
        if (scene.entities[i].omitted && objects[i] == nullptr && own_record(scene, i) == nullptr)
            continue;
        tree.node_of_entity[i] = static_cast<Index>(kept.size());
        kept.push_back(i);
        tree.nodes.push_back({.name = model::label_of(scene, i), .entity = &scene.entities[i], .object = objects[i]});
    }
    for (Index node = 0; node < kept.size(); ++node) {
        const Index parent = scene.entities[kept[node]].parent;
        const Index parent_node = parent == none ? none : tree.node_of_entity[parent];
        (parent_node == none ? tree.roots : tree.nodes[parent_node].children).push_back(node);
    }
    for (Index node = 0; node < kept.size(); ++node)
        place_entity(tree.nodes[node], own_record(scene, kept[node]));
    return tree;
}

void add_root(Tree& tree, Node node) {
    tree.roots.push_back(static_cast<Index>(tree.nodes.size()));
    tree.nodes.push_back(std::move(node));
}

void attach_lights(Tree& tree, Document& document, const Scene& scene) {
    for (const geometry::Light& light : geometry::lights_of(scene)) {
        Node& node = tree.nodes[tree.node_of_entity[light.entity]];
        node.light = add_light(document, light);
        if (light.beam && node.object == nullptr && node.children.empty())
            node.rotation = aiming(model::with_y_up(*light.beam, scene.up));
    }
    if (const auto sun = geometry::sun_of(scene))
        add_root(tree, {.name = "sun",
                        .light = add_light(document, *sun),
                        .rotation = aiming(model::with_y_up(sun->direction, scene.up))});
}

void write_indices(JsonWriter& json, std::string_view key, std::span<const Index> indices) {
    if (indices.empty())
        return;
    json.key(key).open('[');
    for (const Index index : indices)
        json.value(index);
    json.close();
}

void write_node(JsonWriter& json, Document& document, const Node& node, const model::Model& model, UpAxis up) {
    json.field("name", node.name);
    write_indices(json, "children", node.children);
    if (!(length(node.pivot) < std::numeric_limits<float>::max()))
        throw Error(node.entity->origin, "out-of-range", "this entity's position is too large for a model file");
    if (node.pivot != Vec3{})
        json.field("translation", model::with_y_up(node.pivot, up));
    if (const auto& [vector, scalar] = node.rotation; node.rotation != Quaternion{}) {
        json.key("rotation").open('[');
        for (const double part : {vector.x, vector.y, vector.z, scalar})
            json.value(std::round(part * 1e8) / 1e8);
        json.close();
    }
    if (node.object != nullptr)
        json.field("mesh", add_mesh(document, model, *node.object, node.pivot, up));
    if (node.light != none)
        json.key("extensions").open('{').key(lights_extension).open('{').field("light", node.light).close().close();
}

void write_extras(JsonWriter& json, std::span<const Property> keys) {
    json.key("extras").open('{');
    for (const Property& property : keys)
        json.field(property.key, property.value);
    json.close();
}

}  // namespace

void add_scene(Document& document, const Scene& scene, const model::Model& model, tables::KeyTable keys,
               bool with_lights) {
    Tree tree = entity_tree(scene, model);
    if (with_lights)
        attach_lights(tree, document, scene);
    for (const model::Object& object : model.objects)
        if (object.entity == none)
            add_root(tree, {.name = object.name, .object = &object});

    for (const Node& node : tree.nodes) {
        document.nodes.add([&](JsonWriter& json) {
            write_node(json, document, node, model, scene.up);
            if (node.entity != nullptr)
                write_extras(json, keys.keys_of(*node.entity));
        });
    }
    document.scenes.add([&](JsonWriter& json) { write_indices(json, "nodes", tree.roots); });
}

}  // namespace levelc::gltf
