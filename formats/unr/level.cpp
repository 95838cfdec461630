#include "formats/unr/level.hpp"

#include "formats/unr/package.hpp"

#include <span>

namespace levelc::unr {
namespace {

using unreal::Actor;
using unreal::Poly;
using unreal::Skin;

constexpr std::uint16_t first_with_inline_arrays = 62, first_without_zone_time = 63;

Stream open_past_properties(const Package& package, const Object& object) {
    Stream stream(package, object);
    read_properties(stream, object);
    return stream;
}

/// The length of an array that is written as a count and a capacity.
std::size_t read_count_and_capacity(Stream& stream, std::size_t bytes_each) {
    const auto count = stream.get<std::int32_t>();
    stream.take(4);
    return stream.checked_count(count, bytes_each);
}

void skip_compacts(Stream& stream, int count) {
    for (int i = 0; i < count; ++i)
        stream.compact();
}

void read_texture(Stream& stream, Skin& skin) {
    if (const Ref texture = stream.ref(); texture != 0) {
        const ObjectPath path = path_of(stream.package(), texture);
        skin.texture = path.name;
        skin.package = texture > 0 ? unreal::own_package : path.package;
        skin.group = path.group;
    }
}

Vec2 read_pan(Stream& stream) {
    const double u = stream.get<std::int16_t>();
    return {u, static_cast<double>(stream.get<std::int16_t>())};
}

Poly read_poly(Stream& stream) {
    Poly polygon{.origin = stream.position()};
    polygon.vertices.resize(stream.checked_count(stream.compact(), 12));
    polygon.skin.base = stream.vector();
    stream.vector();  // the normal, which the winding tells better
    polygon.skin.u = stream.vector();
    polygon.skin.v = stream.vector();
    for (Vec3& vertex : polygon.vertices)
        vertex = stream.vector();
    polygon.skin.flags = stream.get<std::uint32_t>();
    stream.compact();  // actor
    read_texture(stream, polygon.skin);
    skip_compacts(stream, 3);  // item, link, brush polygon
    polygon.skin.pan = read_pan(stream);
    return polygon;
}

/// A node as stored: its numbers refer to arrays that come later in the file.
struct StoredNode {
    Node node;
    std::int64_t first_vertex = 0, surface = 0, back = 0, front = 0, coplanar = 0;
    std::size_t vertex_count = 0;
};

struct Model {
    std::vector<Vec3> vectors, points;
    std::vector<StoredNode> nodes;
    std::vector<Skin> surfaces;
    std::vector<std::int32_t> vertices;  // into `points`, where a node uses them
    const Object* polygons = nullptr;
    bool root_is_empty = false;
};

StoredNode read_node(Stream& stream) {
    constexpr std::uint8_t not_solid_or_new = 0x21;
    StoredNode stored{.node = {.origin = stream.position()}};
    stored.node.plane = {stream.vector(), stream.get<float>()};
    stream.take(8);  // zone mask
    const auto flags = stream.get<std::uint8_t>();
    stored.first_vertex = stream.compact();
    stored.surface = stream.compact();
    stored.back = stream.compact();
    stored.front = stream.compact();
    stored.coplanar = stream.compact();
    skip_compacts(stream, 2);  // bounds
    stored.node.back_zone = stream.get<std::uint8_t>();
    stored.node.front_zone = stream.get<std::uint8_t>();
    stored.vertex_count = stream.get<std::uint8_t>();
    stream.take(8);  // leaves
    stored.node.bounds_solid = stored.vertex_count > 0 && (flags & not_solid_or_new) == 0;
    return stored;
}

Skin read_surface(Stream& stream, const Model& model) {
    Skin skin;
    read_texture(stream, skin);
    skin.flags = stream.get<std::uint32_t>();
    skin.base = model.points[stream.index(model.points.size(), "point")];
    stream.compact();  // normal
    skin.u = model.vectors[stream.index(model.vectors.size(), "vector")];
    skin.v = model.vectors[stream.index(model.vectors.size(), "vector")];
    skip_compacts(stream, 2);  // light map, brush polygon
    skin.pan = read_pan(stream);
    stream.compact();  // brush
    return skin;
}

std::int32_t read_vertex(Stream& stream) {
    const std::int32_t point = stream.compact();
    stream.compact();  // side
    return point;
}

/// One of a model's five arrays. The oldest packages keep each in an object of its own.
template <class Read>
auto read_model_array(Stream& model, std::string_view class_name, std::size_t bytes_each, const Read& read) {
    std::vector<std::invoke_result_t<Read, Stream&>> items;
    const auto fill = [&](Stream& stream, std::size_t count) {
        items.reserve(count);
        while (items.size() < count)
            items.push_back(read(stream));
    };
    if (model.package().version >= first_with_inline_arrays) {
        fill(model, model.checked_count(model.compact(), bytes_each));
    } else if (const Object* object = model.export_of_class(class_name)) {
        Stream stream = open_past_properties(model.package(), *object);
        fill(stream, read_count_and_capacity(stream, bytes_each));
    }
    return items;
}

void skip_zones(Stream& stream) {
    stream.take(4);  // shared sides
    for (std::size_t zones = stream.checked_count(stream.get<std::int32_t>(), 17); zones > 0; --zones) {
        stream.compact();
        stream.take(stream.package().version >= first_without_zone_time ? 16 : 20);
    }
}

Model read_model(const Package& package, const Object& object) {
    const bool has_inline_arrays = package.version >= first_with_inline_arrays;
    Stream stream = open_past_properties(package, object);
    stream.take(has_inline_arrays ? 41 : 37);  // bounding box and sphere
    Model model;
    const auto read_vector = [](Stream& from) { return from.vector(); };
    model.vectors = read_model_array(stream, "Vectors", 12, read_vector);
    model.points = read_model_array(stream, "Vectors", 12, read_vector);
    model.nodes = read_model_array(stream, "BspNodes", 43, read_node);
    model.surfaces = read_model_array(stream, "BspSurfs", 16, [&](Stream& from) { return read_surface(from, model); });
    model.vertices = read_model_array(stream, "Verts", 2, read_vertex);
    if (has_inline_arrays)
        skip_zones(stream);
    model.polygons = stream.export_of_class("Polys");
    // Lighting and collision data follow, then two flags.
    stream.require(8);
    stream.take(stream.remaining() - 8);
    model.root_is_empty = stream.get<std::int32_t>() != 0;
    return model;
}

/// Counts what has been decoded, since a small file can refer to the same bytes again and again.
class Allowance {
public:
    void spend(std::size_t bytes, SourcePos where) {
        spent_ += bytes;
        if (spent_ > max_decoded_bytes)
            throw Error(where, "limit",
                        concat("the level decodes to more than the limit of ", max_decoded_bytes, " bytes"));
    }
    void spend_on(const Object& object, const Package& package) {
        spend(sizeof(Actor) + object.size, at_offset(package.file, object.offset));
    }

private:
    std::size_t spent_ = 0;
};

/// Follows the links from the root, as the engine does. Released levels hold leftover nodes that nothing leads to, and
/// stale children on nodes that only share another's plane; neither counts. Returns which nodes are in use.
std::vector<bool> link_nodes(std::span<StoredNode> nodes) {
    std::vector<bool> in_tree(nodes.size()), in_use(nodes.size());
    std::vector<Index> pending;
    const auto enter = [&](std::int64_t number, SourcePos where) {
        if (number == -1)
            return none;
        const Index index = Stream::checked_index(number, nodes.size(), "node", where);
        if (in_tree[index])
            throw Error(where, "bad-index", concat("the BSP is not a tree: node ", index, " is reached twice"));
        in_tree[index] = true;
        return pending.emplace_back(index);
    };
    enter(nodes.empty() ? -1 : 0, {});
    while (!pending.empty()) {
        Index index = pending.back();
        pending.pop_back();
        StoredNode& stored = nodes[index];
        stored.node.back = enter(stored.back, stored.node.origin);
        stored.node.front = enter(stored.front, stored.node.origin);
        while (!in_use[index]) {
            in_use[index] = true;
            if (const StoredNode& last = nodes[index]; last.coplanar != -1)
                index = Stream::checked_index(last.coplanar, nodes.size(), "node", last.node.origin);
        }
    }
    return in_use;
}

Bsp link_bsp(Model model, Allowance& allowance) {
    Bsp bsp{.surfaces = std::move(model.surfaces), .root_is_empty = model.root_is_empty};
    const std::vector<bool> in_use = link_nodes(model.nodes);
    for (StoredNode& stored : model.nodes) {
        Node& node = stored.node;
        const SourcePos where = node.origin;
        const std::size_t vertex_count = in_use[bsp.nodes.size()] ? stored.vertex_count : 0;
        node.surface = Stream::checked_index(stored.surface, bsp.surfaces.size(), "surface", where);
        allowance.spend(sizeof(Node) + vertex_count * sizeof(Vec3), where);
        for (std::int64_t i = stored.first_vertex; node.vertices.size() < vertex_count; ++i) {
            const std::int32_t point = model.vertices[Stream::checked_index(i, model.vertices.size(), "vertex", where)];
            node.vertices.push_back(model.points[Stream::checked_index(point, model.points.size(), "point", where)]);
        }
        bsp.nodes.push_back(std::move(node));
    }
    return bsp;
}

Actor read_actor(const Package& package, const Object& object, Allowance& allowance) {
    Stream stream(package, object);
    Actor actor{
        .class_name = std::string(object.class_name), .name = std::string(object.name), .origin = stream.position()};
    allowance.spend_on(object, package);
    Properties properties = read_properties(stream, object);
    const Properties::Link link = find_link(properties, "Brush");
    const Object* brush = export_of_class(package, link.target, "Model", link.origin);
    actor.properties = std::move(properties.values);
    std::erase_if(actor.properties,
                  [](const Property& property) { return equal_ignoring_case(property.key, "Brush"); });
    for (const Property& property : actor.properties)
        allowance.spend(sizeof(Property) + property.key.size() + property.value.size(), property.origin);
    if (brush == nullptr)
        return actor;

    allowance.spend_on(*brush, package);
    const Model model = read_model(package, *brush);
    allowance.spend(sizeof(StoredNode) * (model.vectors.size() + model.points.size() + model.nodes.size() +
                                          model.surfaces.size() + model.vertices.size()),
                    actor.origin);
    if (model.polygons != nullptr) {
        allowance.spend_on(*model.polygons, package);
        Stream polygons = open_past_properties(package, *model.polygons);
        const std::size_t count = read_count_and_capacity(polygons, 62);
        allowance.spend(count * (sizeof(Poly) + 3 * max_name_bytes), polygons.position());
        while (actor.polygons.size() < count)
            actor.polygons.push_back(read_poly(polygons));
    }
    return actor;
}

void skip_url(Stream& stream) {
    for (int part = 0; part < 4; ++part)
        stream.text();
    for (std::size_t options = stream.checked_count(stream.compact(), 1); options > 0; --options)
        stream.text();
    stream.take(8);  // port, validity
}

}  // namespace

Level read_level(std::string_view bytes, FileId file) {
    const Package package = read_package(bytes, file);
    const Object* found = find_level(package);
    if (found == nullptr)
        throw Error({.file = file}, "no-level", "the package holds no level; it may hold textures, sounds or scripts");

    Level level{.version = package.version};
    Allowance allowance;
    Stream stream = open_past_properties(package, *found);
    for (std::size_t slots = read_count_and_capacity(stream, 1); slots > 0; --slots)
        if (const Ref actor = stream.ref(); actor > 0)
            level.actors.push_back(read_actor(package, object_at(package, actor), allowance));
    skip_url(stream);
    if (const Object* world = stream.export_of_class("Model"))
        level.bsp = link_bsp(read_model(package, *world), allowance);
    return level;
}

}  // namespace levelc::unr
