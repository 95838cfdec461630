#include "plugins/ds/compiler/compile.hpp"

#include "plugins/ds/compiler/atmosphere.hpp"
#include "plugins/ds/compiler/batches.hpp"
#include "plugins/ds/compiler/collision.hpp"
#include "plugins/ds/compiler/main_memory.hpp"
#include "plugins/ds/compiler/meshes.hpp"
#include "plugins/ds/compiler/parts.hpp"
#include "plugins/ds/compiler/probes.hpp"
#include "plugins/ds/compiler/shared_work.hpp"
#include "plugins/ds/compiler/sky.hpp"
#include "plugins/ds/compiler/zones.hpp"

#include <levelc/entity.hpp>
#include <levelc/parallel.hpp>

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

std::vector<PendingBatches> batches_of_each(std::span<const Share> shares, const Batcher& batcher, const Scene& scene,
                                            unsigned jobs) {
    std::vector<PendingBatches> pending(shares.size());
    parallel_for(pending.size(), jobs, 8,
                 [&](std::size_t i) { pending[i] = batcher.batches_of(scene.mesh, shares[i].polygons); });
    return pending;
}

/// Returns the bounds of what they draw.
Box add_cells(Level& level, Batcher& batcher, const Scene& scene, std::span<const Share> shares, unsigned jobs) {
    const std::size_t row_words = (scene.cells.size() + 31) / 32;
    level.visibility.resize(scene.cells.size() * row_words);
    std::vector<PendingBatches> pending = batches_of_each(shares, batcher, scene, jobs);
    Box all;
    for (std::size_t i = 0; i < scene.cells.size(); ++i) {
        const lunx_range batches = batcher.add(pending[i]);
        level.cells.push_back({fixed_box(pending[i].bounds, {}), batches});
        extend(all, pending[i].bounds);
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

void add_models(Level& level, Batcher& batcher, const Scene& scene, const Shares& shares, Box world_bounds,
                unsigned jobs) {
    const auto add = [&](Index record, const Share& share, PendingBatches own, Box bounds) {
        const lunx_range batches = batcher.add(own);
        extend(bounds, own.bounds);
        for (const Hull* hull : share.hulls)
            extend(bounds, hull->bounds);
        if (record != none)
            level.entities[record].model = count_of(level.models);
        level.models.push_back({fixed_box(bounds, {}), record, batches, {}});
    };
    add(world_of(scene).record, shares.world, {}, world_bounds);  // the cells draw it
    std::vector<PendingBatches> pending = batches_of_each(shares.records, batcher, scene, jobs);
    for (Index record = 0; record < shares.records.size(); ++record)
        if (const Share& share = shares.records[record]; !share.polygons.empty() || !share.hulls.empty())
            add(record, share, std::move(pending[record]), {});
}

/// Adds all that has planes: the models' brushes and the tree of cells.
Level with_planes(Level level, const Scene& scene, Shares& shares, std::span<const std::vector<Plane>> slanted_sides,
                  PrismForm form) {
    CollisionWork work{PlaneTable(level.planes), slanted_sides, std::vector(scene.materials.size(), none)};
    for (lunx_model& model : level.models) {
        Share& share = &model == level.models.data() ? shares.world : shares.records[model.entity];
        model.groups = add_brushes(level, work, scene, share.hulls, form);
    }
    add_cell_tree(level, work.planes, scene.cell_tree);
    return level;
}

/// Triangles need a newer lunx.h, so they are only for a level that would be refused otherwise.
Level with_fitting_planes(const Level& level, const Scene& scene, Shares& shares, const DsOptions& options,
                          Diagnostics& diagnostics) {
    const std::vector<std::vector<Plane>> slanted_sides = slanted_sides_of(scene, options.jobs);
    Level plain = with_planes(level, scene, shares, slanted_sides, PrismForm::planes);
    if (4 * std::ssize(assemble(plain)) <= options.main_memory)
        return plain;
    Level compact = with_planes(level, scene, shares, slanted_sides, PrismForm::triangles);
    if (compact.triangles.empty())
        return plain;
    diagnostics.note({options.input}, "compact-collision",
                     "to fit main memory, polygons collide as bare triangles; the file has version 3, which needs this "
                     "release's lunx.h");
    return compact;
}

/// Adds the tables that make frames fit, as far as main memory has room for them.
void add_spheres_and_zones(Level& level, const DsOptions& options) {
    const Words file = assemble(level);
    const lunx_level plain = opened(file);
    const std::int64_t size = 4 * std::ssize(file), table_list = 8 + 3 * sizeof(lunx_table);
    const std::int64_t room = options.main_memory - size - table_list - 8 * std::ssize(level.batches);
    if (room < 0 || level.batches.size() > LUNX_MAX_SORTED_BATCHES)
        return;
    level.spheres = spheres_of(plain);
    if (!options.visibility)
        return;
    Zones zones = fit_zones(plain, {options.reserve, static_cast<std::size_t>(room), options.jobs});
    level.zones = std::move(zones.zones);
    level.sets = std::move(zones.sets);
}

/// A level in which nothing moves needs neither table, and lunx.h draws it a little faster without.
void drop_idle_tables(Level& level) {
    if (std::ranges::all_of(level.surfaces, [](const lunx_surface& s) {
            return (s.frames.count | s.alternates.count | s.scroll | s.sway | s.sky.count) == 0;
        }))
        level.surfaces.clear();
    if (const lunx_atmosphere& atmosphere = level.atmosphere[0];
        atmosphere.far_distance == 0 && atmosphere.fog_control == 0 && atmosphere.backdrop.count == 0)
        level.atmosphere.clear();
}

CompiledLevel compile_within_reach(const Scene& scene, const DsOptions& options, std::span<const game::MoverRule> rules,
                                   std::shared_ptr<const void>& kept_textures, Diagnostics& diagnostics,
                                   Diagnostics& faults) {
    if (scene.scale < 1.0 / 256 || scene.scale > 256)
        throw Error(options.scale_origin, "out-of-range",
                    concat("transform.scale is ", scene.scale, ", and a .lunx needs it between 1/256 and 256"));
    Level level;
    level.header.up_axis = scene.up == UpAxis::y ? 1 : 2;
    level.header.unit = fixed_length(scene.scale);
    place_grid(level.header, scene, options, diagnostics, faults);
    add_entities(level, scene, diagnostics);

    Pictures pictures = collect_pictures(scene, options);
    level.atmosphere = {atmosphere_of(level.header, pictures, scene, options, diagnostics)};
    const Index haze = add_haze(pictures, level.atmosphere[0]);
    std::vector<TextureFit> fits = add_textures(level, pictures, scene, options, kept_textures, faults);

    Batcher batcher(level, pictures, fits, options, faults);
    Shares shares = share_out(scene);
    const Box drawn = add_cells(level, batcher, scene, shares.cells, options.jobs);
    add_models(level, batcher, scene, shares, drawn, options.jobs);
    add_parts(level, scene, rules);
    add_skies(level, batcher, pictures, fits, haze, scene);
    add_meshes(level, batcher, scene, diagnostics);
    add_probes(level, scene.light.grid);
    drop_idle_tables(level);

    level = with_fitting_planes(level, scene, shares, options, diagnostics);
    add_spheres_and_zones(level, options);
    Words file = assemble(level);
    check_main_memory(level, 4 * std::ssize(file), options, faults);
    return {std::move(file), std::move(fits), std::move(pictures.of_material), std::move(batcher.face_sources)};
}

CompiledLevel compile_for_ds(const Scene& scene, WriteContext& context) {
    const ThreadPool threads;
    const DsOptions options = ds_options(context);
    CompiledLevel compiled;
    DiagnosticLog warnings, faults;
    context.progress("textures", 0);
    try {
        compiled = compile_within_reach(scene, options, game::parse_mover_rules(context.option("game.movers")),
                                        kept_work("ds.textures", context), warnings, faults);
    } catch (const Error& error) {
        if (error.code != "out-of-range")
            throw;
        faults.report({Severity::error, error.origin, error.code, error.what()});
    }
    compiled.messages = std::move(warnings.entries);
    compiled.faults = std::move(faults.entries);
    return compiled;
}

}  // namespace

void adjust_ds_needs(Needs& needs, const Scene& /*scene*/, Context& context) {
    const DsOptions options = ds_options(context);
    needs.grid = options.step;
    // The target's own figure leaves the game a tenth of the frame.
    needs.target.frame_vertices *= std::min((1 - options.reserve) / 0.9, 1.0);
    needs.target.takes_sky_box = options.sky;
    ask_for_exposure(needs.target, "lunx", context);
}

std::shared_ptr<const CompiledLevel> compiled_level(const Scene& scene, WriteContext& context) {
    return shared("ds.level", context, [&] { return compile_for_ds(scene, context); });
}

std::shared_ptr<const FrameBudget> frame_budget_of(const CompiledLevel& compiled, const Scene& scene,
                                                   WriteContext& context) {
    return shared("ds.frame_budget", context, [&] {
        context.progress("frame budget", 0);
        FrameBudget budget =
            measure_frame_budget(opened(compiled.file), compiled.face_sources, scene, ds_options(context));
        context.progress("frame budget", 1);
        return budget;
    });
}

lunx_level opened(const Words& file) {
    lunx_level level{};
    if (lunx_open(&level, file.data(), 4 * file.size()) != LUNX_OK)
        throw Error({}, "internal", "lunx.h does not accept the file that was made for it");
    return level;
}

}  // namespace levelc::lunx
