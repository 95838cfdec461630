#include "plugins/lunx/write.hpp"

#include "plugins/lunx/batches.hpp"
#include "plugins/lunx/collision.hpp"
#include "plugins/lunx/frame_budget.hpp"

#include <levelc/entity.hpp>

namespace levelc::lunx {
namespace {

/// What belongs to a cell or a model.
struct Share {
    std::vector<Index> polygons;
    std::vector<const Hull*> hulls;
};

struct Shares {
    std::vector<Share> cells, records;
    Share world;
};

Shares share_out(const Scene& scene) {
    Shares shares{std::vector<Share>(scene.cells.size()), std::vector<Share>(scene.records.size()), {}};
    for (Index i = 0; i < scene.mesh.polygons.size(); ++i) {
        const Polygon& polygon = scene.mesh.polygons[i];
        if (polygon.drawn && polygon.cell != none)
            shares.cells[polygon.cell].polygons.push_back(i);
        else if (polygon.drawn)
            shares.records[scene.entities[polygon.entity].record].polygons.push_back(i);
    }
    for (const Hull& hull : scene.hulls) {
        const Entity& owner = scene.entities[hull.entity];
        (is_static(owner) ? shares.world : shares.records[owner.record]).hulls.push_back(&hull);
    }
    return shares;
}

void add_entities(Level& level, const Scene& scene, Diagnostics& diagnostics) {
    for (const Record& record : scene.records) {
        const Entity& entity = scene.entities[record.entity];
        // A face number may be too large for a parameter, which does no harm: models take their place.
        if (record.unfit && record.first_triangle + record.triangle_count <= UINT16_MAX)
            diagnostics.report(*record.unfit);
        if (record.type < 0 || record.type > UINT32_MAX)
            throw Error(entity.origin, "out-of-range", concat("the type ", record.type, " does not fit 32 bits"));
        const std::uint32_t first_key = count_of(level.keys);
        for (const Property& property : entity.properties)
            level.keys.push_back({level.strings.add(property.key), level.strings.add(property.value)});
        level.entities.push_back(
            {.class_name = level.strings.add(base_class(entity)),
             .type = static_cast<std::uint32_t>(record.type),
             .position = fixed_point(record.position, entity.origin),
             .angle = static_cast<std::int32_t>(std::lround(std::fmod(record.angle, 360) * LUNX_ONE)),
             .params = {record.params[0], record.params[1]},
             .target = record.target,
             .model = LUNX_NONE,
             .keys = range_since(first_key, level.keys)});
    }
}

/// Returns the bounds of what they draw.
Box add_cells(Level& level, Batcher& batcher, const Scene& scene, std::span<const Share> shares) {
    const std::size_t row_words = (scene.cells.size() + 31) / 32;
    level.visibility.resize(scene.cells.size() * row_words);
    Box all;
    for (std::size_t i = 0; i < scene.cells.size(); ++i) {
        Box bounds;
        const lunx_range batches = batcher.add(shares[i].polygons, bounds);
        level.cells.push_back({fixed_box(bounds, {}), batches});
        extend(all, bounds);
        for (const Index seen : scene.cells[i].visible)
            level.visibility[i * row_words + seen / 32] |= 1U << (seen % 32);
    }
    return all;
}

/// The file has no records for leaves, and the root must be a node.
void add_cell_tree(Level& level, PlaneTable& planes, std::span<const CellNode> tree) {
    std::vector<std::uint32_t> references;
    for (std::uint32_t nodes = 0; const CellNode& node : tree)
        references.push_back(node.front != none ? nodes++ : LUNX_LEAF | node.cell);
    if (tree.size() == 1)
        level.nodes.push_back({planes.add({}), references[0], references[0]});
    for (const CellNode& node : tree)
        if (node.front != none)
            level.nodes.push_back({planes.add(node.plane), references[node.front], references[node.back]});
}

void add_models(Level& level, Batcher& batcher, PlaneTable& planes, const Scene& scene, Shares& shares,
                Box world_bounds) {
    const auto add = [&](Index record, Share& share, Box bounds) {
        const lunx_range batches = batcher.add(share.polygons, bounds);
        const lunx_range groups = add_brushes(level, planes, scene, share.hulls);
        for (const Hull* hull : share.hulls)
            extend(bounds, hull->bounds);
        if (record != none)
            level.entities[record].model = count_of(level.models);
        level.models.push_back({fixed_box(bounds, {}), record, batches, groups});
    };
    const auto world = std::ranges::find(scene.entities, Role::world, &Entity::role);
    add(world != scene.entities.end() ? world->record : none, shares.world, world_bounds);
    for (Index record = 0; record < shares.records.size(); ++record)
        if (Share& share = shares.records[record]; !share.polygons.empty() || !share.hulls.empty())
            add(record, share, {});
}

Level level_of(const Scene& scene, Context& context) {
    if (scene.scale < 1.0 / 256 || scene.scale > 256)
        throw Error(context.option("transform.scale").origin, "out-of-range",
                    concat("transform.scale is ", scene.scale, ", and a .lunx needs it between 1/256 and 256"));
    Level level;
    level.header.up_axis = scene.up == UpAxis::y ? 1 : 2;
    level.header.unit = static_cast<std::int32_t>(std::lround(scene.scale * LUNX_ONE));
    place_grid(level.header, scene, context);
    add_entities(level, scene, context);

    context.progress("textures", 0);
    Batcher batcher(level, scene, add_textures(level, scene, context), context);
    context.progress("textures", 1);
    Shares shares = share_out(scene);
    PlaneTable planes(level.planes);
    const Box drawn = add_cells(level, batcher, scene, shares.cells);
    add_models(level, batcher, planes, scene, shares, drawn);
    add_cell_tree(level, planes, scene.cell_tree);
    return level;
}

void check_main_memory(const Level& level, std::size_t size, Context& context) {
    const std::int64_t limit = context.integer("lunx.main_memory");
    if (std::cmp_greater(size, limit))
        throw Error(
            {context.input().id}, "main-memory",
            concat("the level takes ", size, " bytes of main memory, and the limit is ", limit,
                   "; raise lunx.main_memory, or lower light.max_cuts (display lists take ", 4 * level.lists.size(),
                   ") or lunx.texture_memory (texels take ", 4 * level.texels.size(), ")"));
}

}  // namespace

void ask_for_grid(Needs& needs, const Scene& /*scene*/, Context& context) { needs.grid = vertex_step(context); }

Words compile_level(const Scene& scene, Context& context) {
    const Level level = level_of(scene, context);
    Words file = assemble(level);
    check_main_memory(level, 4 * file.size(), context);
    if (scene.brushes.empty() && !scene.mesh.polygons.empty())
        context.note({context.input().id}, "no-brushes",
                     "the level has only polygons, so nothing collides or blocks sight; convert its source map if "
                     "there is one");
    note_darkness(scene, context);
    context.measure("lunx.main_memory", concat(4 * file.size()));
    context.measure("lunx.cells", concat(level.cells.size()));
    context.summarize(counted(level.cells.size(), "cell", "cells"));

    lunx_level opened;
    if (lunx_open(&opened, file.data(), 4 * file.size()) != LUNX_OK)
        throw Error({context.input().id}, "internal", "lunx.h does not accept the file that was made for it");
    report_frame_budget(opened, scene, context);
    return file;
}

void write_lunx(const Scene& scene, WriteContext& context) { context.write(to_bytes(compile_level(scene, context))); }

}  // namespace levelc::lunx
