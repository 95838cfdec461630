#include "plugins/ds/html/ds_level.hpp"

#include "plugins/ds/compiler/frame.hpp"
#include "plugins/ds/html/meshes.hpp"

#include <levelc/entity.hpp>

namespace levelc::html {
namespace {

Vec3 raw_vector(const lunx_vec& v) { return {1.0 * v.v[0], 1.0 * v.v[1], 1.0 * v.v[2]}; }

/// Calls `visit(face, vertices, continues_strip)` for each polygon that a batch sends.
template <class Visit>
void for_each_face(const lunx_level& level, const lunx_batch& batch, const Visit& visit) {
    for (const lunx::Primitive& primitive : lunx::primitives_of(level, batch))
        for (std::size_t i = 0, count = face_count(primitive); i < count; ++i)
            visit(face_of(primitive.shape, i), primitive.vertices, is_strip(primitive.shape) && i > 0);
}

std::span<const lunx_batch> batches_in(const lunx_level& level, lunx_range range) {
    return {level.batches + range.first, range.count};
}

/// The different ranges of batches that can be drawn as a sky.
std::vector<lunx_range> skies_of(const lunx_level& level) {
    std::vector<lunx_range> skies;
    const auto add = [&](const lunx_range& sky) {
        if (sky.count > 0 && std::ranges::find(skies, sky.first, &lunx_range::first) == skies.end())
            skies.push_back(sky);
    };
    for (const lunx_surface& surface : std::span(level.surfaces, level.table_counts[LUNX_SURFACES]))
        add(surface.sky);
    if (level.atmosphere != nullptr)
        add(level.atmosphere->backdrop);
    return skies;
}

std::ptrdiff_t number_of_sky(std::span<const lunx_range> skies, const lunx_range& sky) {
    return sky.count > 0 ? std::ranges::find(skies, sky.first, &lunx_range::first) - skies.begin() : -1;
}

/// The faces that each batch sends.
void add_sent_faces(PageData& data, const lunx_level& level) {
    std::vector<std::int16_t> corners;
    std::vector<std::uint8_t> corner_counts, continues_strip;
    std::vector<std::uint32_t> first_faces{0};
    const auto add = [&](const lunx::Face& face, std::span<const lunx::Vertex> vertices, bool continues) {
        for (const std::uint32_t corner : face.corners)  // a triangle's fourth is never read
            std::ranges::copy(vertices[corner].position, std::back_inserter(corners));
        corner_counts.push_back(static_cast<std::uint8_t>(face.count));
        continues_strip.push_back(continues ? 1 : 0);
    };
    for (const lunx_batch& batch : batches_in(level, {0, lunx_count(&level, LUNX_BATCHES)})) {
        if (lunx_opens_onto_sky(&level, &batch) == 0)
            for_each_face(level, batch, add);
        first_faces.push_back(static_cast<std::uint32_t>(corner_counts.size()));
    }
    add_array(data, "firstFaces", first_faces);
    add_array(data, "corners", corners);
    add_array(data, "cornerCounts", corner_counts);
    add_array(data, "continuesStrip", continues_strip);
}

JsonWriter& open_with_box(JsonWriter& json, const lunx_box& box) {
    return json.open('{').field("min", raw_vector(box.min)).field("max", raw_vector(box.max));
}

JsonWriter& add_batches(JsonWriter& json, lunx_range batches) {
    return json.field("first", batches.first).field("count", batches.count);
}

void add_senders(JsonWriter& json, const lunx_level& level, std::span<const lunx_range> skies) {
    json.key("cells").open('[');
    for (const lunx_cell& cell : std::span(level.cells, lunx_count(&level, LUNX_CELLS))) {
        const std::span<const lunx_batch> batches = batches_in(level, cell.batches);
        const bool has_sky = !batches.empty() && lunx_opens_onto_sky(&level, batches.data()) != 0;
        add_batches(open_with_box(json, cell.box), cell.batches);
        json.field("sky", has_sky ? number_of_sky(skies, level.surfaces[batches[0].texture].sky) : -1).close();
    }
    json.close().key("models").open('[');
    for (const lunx_model& model : std::span(level.models, lunx_count(&level, LUNX_MODELS)).subspan(1))
        if (model.batches.count > 0)
            add_batches(open_with_box(json, model.box), model.batches).close();
    json.close().key("meshes").open('[');
    for (const lunx::PlacedMesh& placed : lunx::placed_meshes(level)) {
        const lunx_mesh& mesh = level.meshes[placed.mesh];
        add_batches(open_with_box(json, placed.box), mesh.batches).field("step", 1U << mesh.vertex_shift);
        json.field("origin", raw_vector(placed.pose.offset)).key("axes").open('[');
        for (const lunx_vec& axis : std::span(placed.pose.axes, placed.pose.turned != 0 ? 3 : 0))
            json.value(raw_vector(axis));
        json.close().close();
    }
    json.close().key("skies").open('[');
    for (const lunx_range& sky : skies)
        add_batches(json.open('{'), sky).close();
    json.close().field("backdrop", level.atmosphere != nullptr ? number_of_sky(skies, level.atmosphere->backdrop) : -1);
}

void add_zones(PageData& data, const lunx_level& level) {
    data.json.key("zones").open('[');
    for (const lunx_zone& zone : std::span(level.zones, level.table_counts[LUNX_ZONES]))
        open_with_box(data.json, zone.box).field("cell", zone.cell).field("set", zone.set).close();
    data.json.close();
    add_array(data, "sets", lunx::Words(level.sets, level.sets + level.table_counts[LUNX_SETS]));
}

void add_cell_tree(PageData& data, const lunx_level& level) {
    const auto child = [](std::uint32_t to) {
        return to == LUNX_NONE || (to & LUNX_LEAF) == 0 ? signed_index(to) : -2 - signed_index(to - LUNX_LEAF);
    };
    std::vector<std::int32_t> nodes;
    for (const lunx_node& node : std::span(level.nodes, lunx_count(&level, LUNX_NODES))) {
        const auto& [normal, distance] = level.planes[node.plane];
        nodes.insert(nodes.end(),
                     {normal.v[0], normal.v[1], normal.v[2], distance, child(node.front), child(node.back)});
    }
    add_array(data, "nodes", nodes);
    add_array(data, "visibility",
              lunx::Words(level.visibility, level.visibility + lunx_count(&level, LUNX_VISIBILITY)));
}

/// One of a sky's shells round the eye, as loose triangles.
void add_sky_shell(PageData& data, const lunx_level& level, const lunx_batch& batch, const Scene& scene) {
    const std::uint32_t parameters = level.textures[batch.texture].parameters;
    const ImageSize size = lunx::size_in(parameters);
    static constexpr std::size_t fan[] = {0, 1, 2, 0, 2, 3};
    std::vector<float> positions, uvs;
    for_each_face(level, batch, [&](const lunx::Face& face, std::span<const lunx::Vertex> vertices, bool /*strip*/) {
        for (const std::size_t k : std::span(fan).first(std::size_t{3} * (face.count - 2))) {
            const lunx::Vertex& vertex = vertices[face.corners[k]];
            const auto [x, y, z] = vertex.position;
            const Vec3 point = map_direction({1.0 * x, 1.0 * y, 1.0 * z}, scene);
            positions.insert(positions.end(),
                             {static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z)});
            uvs.push_back(static_cast<float>(vertex.texel[0] / (16.0 * size.width)));
            uvs.push_back(static_cast<float>(vertex.texel[1] / (16.0 * size.height)));
        }
    });
    data.json.open('{').field("texture", batch.texture);
    add_array(data, "positions", positions);
    add_array(data, "uvs", uvs);
    data.json.close();
}

/// The hardware's table has 32 densities out of 127. A unit of its depth is eight vertex steps.
void add_fog(JsonWriter& json, const lunx_level& level) {
    const lunx_atmosphere& atmosphere = *level.atmosphere;
    const double step = 1U << level.header->vertex_shift;
    json.key("fog").open('{').field("spacing",
                                    8 * step * (1024U >> (atmosphere.fog_control >> 8U & 15U)) / level.header->unit);
    json.key("color").open('[');
    for (const unsigned shift : {0U, 5U, 10U})
        json.value(int{from_five_bits(atmosphere.fog_color >> shift)});
    json.close().key("densities").open('[');
    for (unsigned entry = 0; entry < 32; ++entry)
        json.value(atmosphere.fog_table[entry / 4] >> (8 * (entry % 4)) & 127U);
    json.close().close();
}

}  // namespace

void add_ds_level(PageData& data, const lunx_level& level, const Scene& scene) {
    JsonWriter& json = data.json;
    const lunx_header& header = *level.header;
    const lunx_camera camera = lunx_look(&level, {}, 0, 0);
    const std::vector<lunx_range> skies = skies_of(level);
    json.key("ds").open('{').field("scale", scene.scale).field("yUp", scene.up == UpAxis::y);
    json.field("unit", header.unit).field("step", 1U << header.vertex_shift).field("origin", raw_vector(header.origin));
    json.field("focal", camera.focal)
        .field("nearDistance", camera.near_distance)
        .field("farDistance", level.far_distance);
    add_senders(json, level, skies);
    add_sent_faces(data, level);
    add_zones(data, level);
    add_cell_tree(data, level);
    json.close().key("skies").open('[');
    for (const lunx_range& sky : skies) {
        json.open('[');
        for (const lunx_batch& batch : batches_in(level, sky))
            add_sky_shell(data, level, batch, scene);
        json.close();
    }
    json.close();
    if (level.atmosphere != nullptr && level.atmosphere->fog_control != 0)
        add_fog(json, level);
}

}  // namespace levelc::html
