#include "plugins/gltf/meshes.hpp"

#include "plugins/common/model/pool.hpp"
#include "plugins/gltf/materials.hpp"

#include <levelc/bytes.hpp>

namespace levelc::gltf {
namespace {

enum class Component : std::uint16_t { uint16 = 5123, uint32 = 5125, float32 = 5126 };

struct PackedVertex {
    std::array<float, 3> position, normal;
    std::array<float, 2> uv;
    Color color;
};

/// Which of a PackedVertex's optional fields are stored. They follow one another in the order above.
struct Layout {
    bool uv, color;
};

constexpr std::size_t normal_offset = 12, uv_offset = 24, uv_size = 8, color_size = 8;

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
        if (layout.color)
            put_color(buffer, vertex.color);
    }
    return add_view(document, start, ViewTarget::vertices,
                    uv_offset + (layout.uv ? uv_size : 0) + (layout.color ? color_size : 0));
}

struct Accessor {
    Index view;
    std::size_t offset, count;
    Component component;
    std::string_view type;
    std::optional<Box> bounds{};
    bool normalized = false;
};

Index add_accessor(Document& document, const Accessor& accessor) {
    return document.accessors.add([&](JsonWriter& json) {
        json.field("bufferView", accessor.view).field("byteOffset", accessor.offset).field("count", accessor.count);
        json.field("componentType", static_cast<unsigned>(accessor.component)).field("type", accessor.type);
        if (accessor.bounds)
            json.field("min", accessor.bounds->min).field("max", accessor.bounds->max);
        if (accessor.normalized)
            json.field("normalized", true);
    });
}

void write_attributes(JsonWriter& json, Document& document, std::span<const PackedVertex> vertices, Layout layout) {
    Box bounds;
    for (const PackedVertex& vertex : vertices)
        extend(bounds, Vec3{vertex.position[0], vertex.position[1], vertex.position[2]});
    const Index view = add_vertex_view(document, vertices, layout);
    const std::size_t count = vertices.size(), color_offset = uv_offset + (layout.uv ? uv_size : 0);
    json.key("attributes").open('{');
    json.field("POSITION", add_accessor(document, {view, 0, count, Component::float32, "VEC3", bounds}));
    json.field("NORMAL", add_accessor(document, {view, normal_offset, count, Component::float32, "VEC3"}));
    if (layout.uv)
        json.field("TEXCOORD_0", add_accessor(document, {view, uv_offset, count, Component::float32, "VEC2"}));
    if (layout.color)
        json.field("COLOR_0", add_accessor(document, {view, color_offset, count, Component::uint16, "VEC4", {}, true}));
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

void write_primitive(JsonWriter& json, Document& document, const model::Model& model, const model::Batch& batch,
                     const Vec3& pivot, UpAxis up) {
    const Layout layout{.uv = model.paints[batch.paint].texture != none, .color = model.colored};
    model::Pool<PackedVertex> pool(batch.corner_count);
    const auto add_vertex = [&](const model::Vertex& vertex) {
        const Vec2 uv = layout.uv ? vertex.uv : Vec2{};
        return pool.add({narrowed(model::with_y_up(vertex.position - pivot, up)),
                         narrowed(model::with_y_up(vertex.normal, up)),
                         {narrowed(uv.x), narrowed(uv.y)},
                         vertex.color});
    };
    std::vector<Index> indices;
    indices.reserve(3 * batch.triangle_count);
    model::for_each_corner(model, batch, add_vertex, [&](Index index) { indices.push_back(index); });

    write_attributes(json.open('{'), document, pool.values(), layout);
    json.field("indices", add_indices(document, indices, pool.values().size())).field("material", batch.paint).close();
}

}  // namespace

Index add_mesh(Document& document, const model::Model& model, const model::Object& object, const Vec3& pivot,
               UpAxis up) {
    return document.meshes.add([&](JsonWriter& json) {
        json.field("name", object.name).key("primitives").open('[');
        for (const model::Batch& batch : object.batches)
            write_primitive(json, document, model, batch, pivot, up);
        json.close();
    });
}

}  // namespace levelc::gltf
