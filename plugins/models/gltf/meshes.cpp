#include "plugins/models/gltf/meshes.hpp"

#include "plugins/models/gltf/materials.hpp"
#include "plugins/models/model/pool.hpp"

#include <levelc/bytes.hpp>

namespace levelc::gltf {
namespace {

struct PackedVertex {
    std::array<float, 3> position, normal;
    std::array<float, 2> uv, lightmap_uv;
    Color color;
};

/// Which of a PackedVertex's optional fields are stored. They follow one another in the order above.
struct Layout {
    bool uv, lightmap_uv, color;
};

constexpr std::size_t normal_offset = 12, uv_offset = 24, uv_size = 8, color_size = 8;

std::size_t color_offset(Layout layout) {
    return uv_offset + (layout.uv ? uv_size : 0) + (layout.lightmap_uv ? uv_size : 0);
}

/// Adding zero turns -0 into 0, so that equal vertices have equal bytes.
float narrowed(double value) { return static_cast<float>(value) + 0.0F; }
std::array<float, 3> narrowed(const Vec3& v) { return {narrowed(v.x), narrowed(v.y), narrowed(v.z)}; }

void put_color(std::string& buffer, Color color) {
    for (const std::uint8_t channel : {color.red, color.green, color.blue})
        put<std::uint16_t>(buffer, static_cast<std::uint16_t>(std::lround(65535 * linear_from_srgb(channel / 255.0))));
    put<std::uint16_t>(buffer, static_cast<std::uint16_t>(color.alpha * 257));
}

Index add_vertex_view(Document& document, std::span<const PackedVertex> vertices, Layout layout) {
    std::string& buffer = document.buffer;
    const std::size_t start = buffer.size();
    for (const PackedVertex& vertex : vertices) {
        for (const float value : vertex.position)
            put<float>(buffer, value);
        for (const float value : vertex.normal)
            put<float>(buffer, value);
        if (layout.uv)
            for (const float value : vertex.uv)
                put<float>(buffer, value);
        if (layout.lightmap_uv)
            for (const float value : vertex.lightmap_uv)
                put<float>(buffer, value);
        if (layout.color)
            put_color(buffer, vertex.color);
    }
    return add_view(document, start, ViewTarget::vertices, color_offset(layout) + (layout.color ? color_size : 0));
}

void write_attributes(JsonWriter& json, Document& document, std::span<const PackedVertex> vertices, Layout layout) {
    Box bounds;
    for (const PackedVertex& vertex : vertices)
        extend(bounds, Vec3{vertex.position[0], vertex.position[1], vertex.position[2]});
    const Index view = add_vertex_view(document, vertices, layout);
    const std::size_t count = vertices.size();
    json.key("attributes").open('{');
    json.field("POSITION", add_accessor(document, {view, 0, count, Component::float32, "VEC3", bounds}));
    json.field("NORMAL", add_accessor(document, {view, normal_offset, count, Component::float32, "VEC3"}));
    if (layout.uv)
        json.field("TEXCOORD_0", add_accessor(document, {view, uv_offset, count, Component::float32, "VEC2"}));
    if (layout.lightmap_uv)
        json.field("TEXCOORD_1",
                   add_accessor(document, {view, uv_offset + uv_size, count, Component::float32, "VEC2"}));
    if (layout.color)
        json.field("COLOR_0",
                   add_accessor(document, {view, color_offset(layout), count, Component::uint16, "VEC4", {}, true}));
    json.close();
}

Index add_indices(Document& document, std::span<const Index> indices, std::size_t vertex_count) {
    const bool narrow = vertex_count <= 65535;  // the index 65535 itself is reserved
    const std::size_t start = document.buffer.size();
    for (const Index index : indices) {
        if (narrow)
            put<std::uint16_t>(document.buffer, static_cast<std::uint16_t>(index));
        else
            put<std::uint32_t>(document.buffer, index);
    }
    const Index view = add_view(document, start, ViewTarget::indices);
    return add_accessor(document, {view, 0, indices.size(), narrow ? Component::uint16 : Component::uint32, "SCALAR"});
}

void write_primitive(JsonWriter& json, Document& document, const MeshSource& source, const model::Batch& batch,
                     const Vec3& pivot) {
    const model::Model& model = source.model;
    const std::span<const Vec2> lightmap = source.lightmap;
    const Layout layout{.uv = model.paints[batch.paint].texture != none || !lightmap.empty(),  // sets have no gaps
                        .lightmap_uv = !lightmap.empty(),
                        .color = model.colored};
    model::Pool<PackedVertex> pool(batch.corner_count);
    const auto add_vertex = [&](const model::Vertex& vertex) {
        const Vec2 uv = layout.uv ? vertex.uv : Vec2{};
        const Vec2 lightmap_uv = layout.lightmap_uv ? lightmap[vertex.corner] : Vec2{};
        return pool.add({narrowed(model::with_y_up(vertex.position - pivot, source.up)),
                         narrowed(model::with_y_up(vertex.normal, source.up)),
                         {narrowed(uv.x), narrowed(uv.y)},
                         {narrowed(lightmap_uv.x), narrowed(lightmap_uv.y)},
                         vertex.color});
    };
    std::vector<Index> indices;
    indices.reserve(3 * batch.triangle_count);
    model::for_each_corner(model, batch, add_vertex, [&](Index index) { indices.push_back(index); });

    write_attributes(json.open('{'), document, pool.values(), layout);
    json.field("indices", add_indices(document, indices, pool.values().size())).field("material", batch.paint).close();
}

}  // namespace

Index add_mesh(Document& document, const MeshSource& source, const model::Object& object, const Vec3& pivot) {
    return document.meshes.add([&](JsonWriter& json) {
        json.field("name", object.name).key("primitives").open('[');
        for (const model::Batch& batch : object.batches)
            write_primitive(json, document, source, batch, pivot);
        json.close();
    });
}

}  // namespace levelc::gltf
