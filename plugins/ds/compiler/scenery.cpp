#include "plugins/ds/compiler/scenery.hpp"

#include "formats/lunx/texture.hpp"
#include "plugins/ds/compiler/fixed.hpp"

namespace levelc::lunx {
namespace {

/// For each texture, whether it and all that may take its place have neither holes nor partial transparency.
std::vector<bool> opaque_textures(const lunx_level& level) {
    std::vector<bool> alone;
    for (std::uint32_t i = 0; i < lunx_count(&level, LUNX_TEXTURES); ++i) {
        const Texture texture = stored_texture(level, i);
        bool opaque = !texture.has_holes && texture.format != Format::a3i5;
        if (texture.format == Format::direct || texture.format == Format::compressed) {  // no flag tells of their holes
            const Image image = decode_texture(texture);
            for (std::size_t alpha = 3; alpha < image.rgba.size(); alpha += 4)
                opaque = opaque && image.rgba[alpha] == 255;
        }
        alone.push_back(opaque);
    }
    std::vector<bool> opaque = alone;
    for (std::uint32_t i = 0; i < level.table_counts[LUNX_SURFACES]; ++i)
        for (const std::uint32_t frame :
             std::span(level.frames + level.surfaces[i].frames.first, level.surfaces[i].frames.count))
            opaque[i] = opaque[i] && alone[frame];
    return opaque;
}

void set_bounds(Item& item, const Box& bounds) {
    item.min = to_floats(bounds.min);
    item.max = to_floats(bounds.max);
    item.centre = to_floats(centre(bounds));
}

void put_face(FaceRows& rows, std::size_t lane, const Facing& facing, const std::array<Vec3, 4>& corners) {
    rows.distance[lane] = facing.distance;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        rows.normal[axis][lane] = facing.normal[axis];
        for (std::size_t k = 0; k < corners.size(); ++k)
            rows.corners[k][axis][lane] = static_cast<float>(corners[k][axis]);
    }
}

Item item_of(Scenery& scenery, const lunx_batch& batch) {
    const lunx_level& level = scenery.level;
    const Vec3 origin = in_map_units(level, level.header->origin);
    const double step = 1.0 * (1U << level.header->vertex_shift) / level.header->unit;
    const std::vector<Primitive> primitives = primitives_of(level, batch);
    Item item{.faces = {count_of(scenery.facings), 0},
              .face_rows = {count_of(scenery.face_rows), 0},
              .cycles = static_cast<float>(cycles_to_send(primitives))};
    Box bounds;
    for (const Primitive& primitive : primitives) {
        for (std::size_t i = 0; i < face_count(primitive); ++i, ++item.faces.count) {
            const Face face = face_of(primitive.shape, i);
            std::array<Vec3, 4> corners;
            for (std::size_t k = 0; k < 4; ++k) {
                const auto [x, y, z] = primitive.vertices[face.corners[k % face.count]].position;
                corners[k] = origin + Vec3{1.0 * x, 1.0 * y, 1.0 * z} * step;
                extend(bounds, corners[k]);
            }
            const Vec3 area = cross(corners[2] - corners[0], corners[3] - corners[1]) / 2, normal = normalized(area);
            const std::uint32_t vertices = face.count - (is_strip(primitive.shape) && i > 0 ? 2 : 0);
            item.area += static_cast<float>(length(area));
            scenery.facings.push_back(
                {to_floats(normal), static_cast<float>(dot(normal, corners[0])), static_cast<float>(vertices)});
            const std::size_t lane = item.faces.count % geometry::lane_count;
            if (lane == 0)
                scenery.face_rows.resize(item.face_rows.first + ++item.face_rows.count);
            put_face(scenery.face_rows.back(), lane, scenery.facings.back(), corners);
        }
    }
    set_bounds(item, is_empty(bounds) ? Box{origin, origin} : bounds);
    return item;
}

/// A little over half of a closed mesh may face the eye.
Item item_of(const Scenery& scenery, const PlacedMesh& placed) {
    constexpr float facing_share = 0.6F;
    const lunx_level& level = scenery.level;
    const lunx_range batches = level.meshes[placed.mesh].batches;
    Item item{.kind = Item::Kind::mesh};
    for (const Item& batch : std::span(scenery.items).subspan(batches.first, batches.count)) {
        item.cycles += batch.cycles;
        for (const Facing& face : std::span(scenery.facings).subspan(batch.faces.first, batch.faces.count))
            item.vertices += facing_share * std::max(face.vertices, 3.0F);
    }
    set_bounds(item, {in_map_units(level, placed.box.min), in_map_units(level, placed.box.max)});
    return item;
}

}  // namespace

Vec3 in_map_units(const lunx_level& level, const lunx_vec& point) {
    return from_fixed(point) * LUNX_ONE / level.header->unit;
}

lunx_vec from_map_units(const lunx_level& level, const Vec3& point) {
    const Vec3 p = point * level.header->unit / LUNX_ONE;
    return {{fixed_length(p.x), fixed_length(p.y), fixed_length(p.z)}};
}

Scenery scenery_of(const lunx_level& level) {
    constexpr std::uint32_t full_alpha = 31U << 16U;
    Scenery scenery{.level = level};
    const std::vector<bool> opaque = opaque_textures(level);
    for (const lunx_batch& batch : std::span(level.batches, lunx_count(&level, LUNX_BATCHES))) {
        Item& item = scenery.items.emplace_back(item_of(scenery, batch));
        if (lunx_opens_onto_sky(&level, &batch) != 0)
            item.kind = Item::Kind::sky;
        else if (!opaque[batch.texture] || (batch.attributes & full_alpha) != full_alpha)
            item.kind = Item::Kind::see_through;
    }
    const auto own = [&](lunx_range batches, bool may_move) {
        for (Item& item : std::span(scenery.items).subspan(batches.first, batches.count)) {
            item.owner = scenery.owners;
            item.kind = may_move ? Item::Kind::see_through : item.kind;
        }
        ++scenery.owners;
    };
    for (const lunx_cell& cell : std::span(level.cells, lunx_count(&level, LUNX_CELLS)))
        own(cell.batches, false);
    for (const lunx_model& model : std::span(level.models, lunx_count(&level, LUNX_MODELS))) {
        own(model.batches, true);
        if (model.batches.count > 0)
            scenery.occupants.push_back({model.batches, cells_near(level, model.box)});
    }
    for (const PlacedMesh& placed : placed_meshes(level)) {
        scenery.occupants.push_back({{count_of(scenery.items), 1}, cells_near(level, placed.box)});
        scenery.items.push_back(item_of(scenery, placed));
        own(scenery.occupants.back().items, false);
    }
    return scenery;
}

std::vector<Index> items_seen_from(const Scenery& scenery, Index cell) {
    const lunx_level& level = scenery.level;
    std::vector<Index> items;
    const auto add = [&](lunx_range range) {
        for (Index i = range.first; i < range.first + range.count; ++i)
            items.push_back(i);
    };
    for (Index other = 0; other < lunx_count(&level, LUNX_CELLS); ++other)
        if (lunx_cell_sees(&level, cell, other) != 0)
            add(level.cells[other].batches);
    for (const Occupant& occupant : scenery.occupants)
        if (sees_any(level, cell, occupant.cells))
            add(occupant.items);
    return items;
}

}  // namespace levelc::lunx
