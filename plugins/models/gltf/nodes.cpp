#include "plugins/models/gltf/nodes.hpp"

#include "plugins/models/gltf/animation.hpp"
#include "plugins/models/gltf/chunks.hpp"
#include "plugins/models/gltf/names.hpp"
#include "plugins/models/gltf/rotations.hpp"

#include <levelc/entity.hpp>

#include <tuple>

namespace levelc::gltf {
namespace {

struct Node {
    std::string name{};
    const Entity* entity = nullptr;
    const model::Object* object = nullptr;
    Index light = none;
    std::vector<Index> children{};
    Vec3 pivot{};  // in the Scene's space
    Quaternion rotation{};
    Vec3 scale{1, 1, 1};
    Index mesh = none;  // one that is not its object's: a shape or a volume
    std::optional<Volume> volume{};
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
    std::vector<model::Object> chunks{};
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

void add_child(Tree& tree, Index parent, Node node) {
    tree.nodes[parent].children.push_back(static_cast<Index>(tree.nodes.size()));
    tree.nodes.push_back(std::move(node));
}

void cut_world_into_chunks(Tree& tree, std::size_t most) {
    const auto world = std::ranges::find_if(tree.nodes, [](const Node& node) {
        return node.object != nullptr && node.entity != nullptr && node.entity->role == Role::world;
    });
    if (world == tree.nodes.end() || most < 2)
        return;
    const auto parent = static_cast<Index>(world - tree.nodes.begin());
    tree.chunks = chunks_of(*std::exchange(world->object, nullptr), most);
    for (std::size_t i = 0; i < tree.chunks.size(); ++i)
        add_child(tree, parent, {.name = concat("chunk_", i), .object = &tree.chunks[i]});
}

void attach_lights(Tree& tree, Document& document, const Scene& scene, LightUnits units) {
    for (const Lamp& lamp : scene.behaviour.lamps) {
        Node& node = tree.nodes[tree.node_of_entity[lamp.entity]];
        node.light = add_light(document, lamp, units);
        if (lamp.beam && node.object == nullptr && node.children.empty())
            node.rotation = aiming(model::with_y_up(*lamp.beam, scene.up));
    }
    for (const Sun& sun : scene.behaviour.suns)
        add_root(tree, {.name = "sun",
                        .light = add_light(document, sun, units),
                        .rotation = aiming(model::with_y_up(sun.direction, scene.up))});
}

/// Every copy of a shape has the same mesh.
void attach_shapes(Tree& tree, Document& document, const Scene& scene, const MeshSource& source,
                   const model::Grouping& grouping) {
    std::vector<Index> meshes;
    meshes.reserve(source.model.shapes.size());
    for (const model::Object& shape : source.model.shapes)
        meshes.push_back(shape.batches.empty() ? none
                                               : add_mesh(document, source, shape, harmless_node_name(shape.name), {}));
    for (const Record& record : scene.records)
        if (record.model != none && grouping.moving_models)
            tree.nodes[tree.node_of_entity[record.entity]].mesh = meshes[record.model];

    for (const PlacedModel& prop : grouping.shared_props ? scene.props : std::span<const PlacedModel>()) {
        Index place = tree.node_of_entity[prop.entity];
        // A node's transform would also turn its light or move its own faces.
        if (const Node& own = tree.nodes[place]; own.light != none || own.object != nullptr || !own.children.empty()) {
            place = static_cast<Index>(tree.nodes.size());
            add_root(tree, {.name = own.name + "_model"});
        }
        Node& node = tree.nodes[place];
        node.mesh = meshes[prop.model];
        node.pivot = prop.position;
        std::tie(node.rotation, node.scale) = rotation_and_scale(prop.axes, scene.up);
    }
}

/// Each volume is a child of its owner, so that it moves with it.
void attach_volumes(Tree& tree, Document& document, const Scene& scene, const VolumeChoice& choice) {
    const auto pivot_of = [&](Index entity) { return tree.nodes[tree.node_of_entity[entity]].pivot; };
    for (const Volume& volume : add_volumes(document, scene, choice, pivot_of))
        add_child(tree, tree.node_of_entity[volume.entity],
                  {.name = volume.name, .mesh = volume.mesh, .volume = volume});
}

/// A volume's hint is meant, and so is one that a mapper spelled out in the name of a layer or a group.
void settle_names(Tree& tree) {
    model::UniqueWords names;
    for (const Node& node : tree.nodes)
        if (node.volume)
            names.claim(node.name);
    for (Node& node : tree.nodes) {
        const bool means_hint = node.entity != nullptr && is_static(*node.entity) && spells_out_hint(node.name);
        if (!node.volume)
            node.name = names.claim(means_hint ? node.name : harmless_node_name(node.name));
    }
}

std::vector<DrawnNode> drawn_nodes(const Tree& tree) {
    std::vector<DrawnNode> drawn;
    for (Index i = 0; i < tree.nodes.size(); ++i)
        if (tree.nodes[i].object != nullptr)
            drawn.push_back({i, tree.nodes[i].object});
    return drawn;
}

std::vector<EntityNode> entity_nodes(const Tree& tree, const Scene& scene) {
    std::vector<EntityNode> nodes;
    for (const Record& record : scene.records)
        if (const Index node = tree.node_of_entity[record.entity]; node != none)
            nodes.push_back({record.entity, node, tree.nodes[node].name, tree.nodes[node].pivot});
    return nodes;
}

void write_node(JsonWriter& json, Document& document, const Node& node, const MeshSource& source) {
    json.field("name", node.name);
    write_indices(json, "children", node.children);
    if (!(length(node.pivot) < std::numeric_limits<float>::max()))
        throw Error(node.entity->origin, "out-of-range", "this entity's position is too large for a model file");
    if (node.pivot != Vec3{})
        json.field("translation", model::with_y_up(node.pivot, source.up));
    if (const auto& [vector, scalar] = node.rotation; node.rotation != Quaternion{}) {
        json.key("rotation").open('[');
        for (const double part : {vector.x, vector.y, vector.z, scalar})
            json.value(std::round(part * 1e8) / 1e8);
        json.close();
    }
    if (node.scale != Vec3{1, 1, 1})
        json.field("scale", node.scale);
    if (node.object != nullptr || node.mesh != none)
        json.field("mesh", node.object != nullptr ? add_mesh(document, source, *node.object, node.name, node.pivot)
                                                  : node.mesh);
    if (node.volume)
        write_volume_extras(json, *node.volume);
    if (node.light != none)
        json.key("extensions").open('{').key(lights_extension).open('{').field("light", node.light).close().close();
}

/// To six decimals, which hides what scaling there and back has added.
Vec3 rounded_map_point(const Vec3& point, const Scene& scene) {
    const Vec3 exact = map_point(point, scene);
    const auto rounded = [](double value) { return std::round(value * 1e6) / 1e6; };
    return {rounded(exact.x), rounded(exact.y), rounded(exact.z)};
}

/// The keys are the map's: the profile's transform has moved `origin`, and that is undone here.
void write_extras(JsonWriter& json, std::span<const Property> keys, const Scene& scene) {
    const bool moved = scene.scale != 1 || scene.up != UpAxis::z;
    json.key("extras").open('{');
    for (const Property& property : keys) {
        const auto origin = moved && property.key == "origin" ? parse_vector(property.value) : std::nullopt;
        json.field(property.key, origin ? to_text(rounded_map_point(*origin, scene)) : property.value);
    }
    json.close();
}

}  // namespace

void add_scene(Document& document, const Scene& scene, const MeshSource& source, tables::KeyTable keys,
               const SceneOptions& options) {
    Tree tree = entity_tree(scene, source.model);
    cut_world_into_chunks(tree, options.chunks);
    if (options.lights)
        attach_lights(tree, document, scene, *options.lights);
    attach_volumes(tree, document, scene, options.volumes);
    attach_shapes(tree, document, scene, source, options.grouping);
    for (const model::Object& object : source.model.objects)
        if (object.entity == none)
            add_root(tree, {.name = object.name, .object = &object});
    settle_names(tree);

    for (const Node& node : tree.nodes) {
        document.nodes.add([&](JsonWriter& json) {
            write_node(json, document, node, source);
            if (node.entity != nullptr)
                write_extras(json, keys.keys_of(*node.entity), scene);
        });
    }
    document.scenes.add([&](JsonWriter& json) { write_indices(json, "nodes", tree.roots); });
    if (options.animations)
        add_animations(document, scene, entity_nodes(tree, scene));
    if (options.cells)
        add_cells(document, scene, drawn_nodes(tree));
}

}  // namespace levelc::gltf
