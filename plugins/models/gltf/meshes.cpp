#include "plugins/models/gltf/meshes.hpp"

#include "framework/game/shades.hpp"
#include "plugins/models/gltf/tangents.hpp"
#include "plugins/models/model/pool.hpp"

#include <levelc/bytes.hpp>

namespace levelc::gltf {
namespace {

struct PackedVertex {
    std::array<float, 3> position, normal;
    std::array<float, 2> uv, lightmap_uv;
    Color color;
    std::array<float, 4> tangent;
};

/// Which of a PackedVertex's optional fields are stored. They follow one another in the order above.
struct Layout {
    bool uv, lightmap_uv, color, tangent;
};

constexpr std::size_t normal_offset = 12, uv_offset = 24, uv_size = 8, color_size = 8, tangent_size = 16;

std::size_t color_offset(Layout layout) {
    return uv_offset + (layout.uv ? uv_size : 0) + (layout.lightmap_uv ? uv_size : 0);
}

std::size_t tangent_offset(Layout layout) { return color_offset(layout) + (layout.color ? color_size : 0); }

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
        if (layout.tangent)
            for (const float value : vertex.tangent)
                put<float>(buffer, value);
    }
    return add_view(document, start, ViewTarget::vertices,
                    tangent_offset(layout) + (layout.tangent ? tangent_size : 0));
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
    if (layout.tangent)
        json.field("TANGENT",
                   add_accessor(document, {view, tangent_offset(layout), count, Component::float32, "VEC4"}));
    json.close();
}

std::array<float, 4> packed(const Tangent& tangent, UpAxis up) {
    const auto [x, y, z] = narrowed(model::with_y_up(tangent.right, up));
    return {x, y, z, narrowed(tangent.side)};
}

void write_primitive(JsonWriter& json, Document& document, const MeshSource& source, const model::Batch& batch,
                     const Vec3& pivot) {
    const model::Model& model = source.model;
    const std::span<const Vec2> lightmap = source.lightmap;
    const Attributes& read = source.attributes[batch.paint];
    const Layout layout{
        .uv = read.uv, .lightmap_uv = read.lightmap_uv, .color = model.colored, .tangent = read.tangent};
    const std::vector<Tangent> tangents = layout.tangent ? tangents_of(model, batch) : std::vector<Tangent>();
    auto next_tangent = tangents.begin();
    model::Pool<PackedVertex> pool(batch.corner_count);
    const auto add_vertex = [&](const model::Vertex& vertex) {
        const Vec2 uv = layout.uv ? vertex.uv : Vec2{};
        const Vec2 lightmap_uv = layout.lightmap_uv ? lightmap[vertex.corner] : Vec2{};
        return pool.add({narrowed(model::with_y_up(vertex.position - pivot, source.up)),
                         narrowed(model::with_y_up(vertex.normal, source.up)),
                         {narrowed(uv.x), narrowed(uv.y)},
                         {narrowed(lightmap_uv.x), narrowed(lightmap_uv.y)},
                         vertex.color,
                         layout.tangent ? packed(*next_tangent++, source.up) : std::array<float, 4>{}});
    };
    std::vector<Index> indices;
    indices.reserve(3 * batch.triangle_count);
    model::for_each_corner(model, batch, add_vertex, [&](Index index) { indices.push_back(index); });

    write_attributes(json.open('{'), document, pool.values(), layout);
    json.field("indices", add_indices(document, indices, pool.values().size())).field("material", batch.paint).close();
}

}  // namespace

Index add_mesh(Document& document, const MeshSource& source, const model::Object& object, std::string_view name,
               const Vec3& pivot) {
    return document.meshes.add([&](JsonWriter& json) {
        json.field("name", name).key("primitives").open('[');
        for (const model::Batch& batch : object.batches)
            write_primitive(json, document, source, batch, pivot);
        json.close();
    });
}

}  // namespace levelc::gltf
