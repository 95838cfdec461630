#include "framework/passes/pipeline.hpp"

#include "framework/passes/brush_surface.hpp"
#include "framework/passes/check_entities.hpp"
#include "framework/passes/cracks.hpp"
#include "framework/passes/materials.hpp"
#include "framework/passes/records.hpp"
#include "framework/passes/rounding.hpp"
#include "framework/passes/surfaces.hpp"
#include "framework/passes/texels.hpp"
#include "framework/passes/transform.hpp"
#include "framework/passes/triangles.hpp"
#include "framework/scenery/scenery.hpp"

#include <levelc/geometry/winding.hpp>

namespace levelc::passes {
namespace {

/// In output units squared: a few cells of the finest grid, below which arithmetic cannot tell a triangle's side.
constexpr double least_triangle_area = 4e-9;

void load_definitions(Scene& scene, Context& context) {
    const Value& path = context.option("entities.definitions");
    if (path.text.empty())
        return;
    const auto file = context.read_file(path.text);
    if (!file)
        throw Error(path.origin, "missing-file", concat("cannot find the entity definitions ", excerpt(path.text)));
    Scene definitions = context.read_scene(*file);
    if (definitions.kind != "definitions")
        throw Error(path.origin, "bad-value", concat(excerpt(path.text), " holds no entity definitions"));
    scene.definitions = std::move(definitions.definitions);
}

RecordOptions record_options(Context& context) {
    return {.keep_omitted = context.flag("entities.keep_omitted"),
            .fold = context.flag("entities.fold"),
            .literal = context.text("entities.fields") == "literal",
            .classes = parse_class_rules(context.option("entities.classes"))};
}

/// Returns the texel periods. A .lun needs no image, so sizes count only where the user said where images are;
/// a writer that finds some anyway still gets the same triangles wherever it can.
std::vector<Vec2> prepare_materials(Scene& scene, const Needs& needs, Context& context) {
    classify_materials(scene.materials, parse_surface_rules(context.option("surfaces")));
    unify_materials(scene, context.flag("textures.fold_case") && !scene.mesh.compiled);
    const bool by_image = context.flag("textures.shift_by_image") && !context.option("textures.paths").items.empty();
    measure_materials(scene, by_image || needs.images, context);
    convert_repeats(scene, context);
    if (!context.flag("textures.shift_by_image") && !needs.images)
        return std::vector(scene.materials.size(), Vec2{1024, 1024});
    return texel_periods(scene, by_image);
}

void adopt_reader_polygons(Scene& scene, bool keep_undrawn) {
    for (Polygon& polygon : scene.mesh.polygons) {
        const Surface& surface = scene.materials[polygon.material].surface;
        polygon.look = surface.look;
        polygon.drawn = surface.drawn;
        if (polygon.normal != Vec3{})
            continue;
        geometry::Winding winding;
        for (const Corner& corner : polygon.corners)
            winding.push_back(corner.position);
        polygon.normal = normalized(geometry::vector_area(winding));
    }
    if (!scene.mesh.compiled)
        std::erase_if(scene.mesh.polygons, [&](const Polygon& polygon) {
            return scene.entities[polygon.entity].omitted || !(polygon.drawn || keep_undrawn);
        });
}

void order_by_record(Scene& scene) {
    const auto record_of = [&](const Polygon& polygon) { return scene.entities[polygon.entity].record; };
    if (!std::ranges::is_sorted(scene.mesh.polygons, {}, record_of))
        std::ranges::stable_sort(scene.mesh.polygons, {}, record_of);
}

void count_omitted(const Scene& scene, StepLog& log) {
    const auto count =
        std::ranges::count_if(scene.brushes, [&](const Brush& b) { return scene.entities[b.entity].omitted; });
    log.leave_out(static_cast<std::size_t>(count), "brush of an omitted layer", "brushes of omitted layers",
                  "entities.keep_omitted");
}

/// A coarser grid would move a corner too far off its neighbour's edge for the crack to be found.
constexpr double coarsest_grid_for_mending = 1.0 / 1024;

/// Whatever cuts polygons is followed by this. `grid` is in map units.
void close_mesh(Scene& scene, double grid, StepLog& log, Context& context) {
    round_to_grid(scene.mesh.polygons, std::min(grid, coarsest_grid_for_mending), context.jobs());
    log.done("round", counts_of(scene.mesh.polygons));
    if (context.flag("optimize.cracks")) {
        mend_cracks(scene, context.jobs());
        log.done("cracks", counts_of(scene.mesh.polygons));
    }
}

void finish_mesh(Scene& scene, std::span<const Vec2> periods, double grid, StepLog& log, Context& context) {
    std::vector<Polygon>& polygons = scene.mesh.polygons;
    fit_texels(polygons, periods, context.number("mesh.texel_span"));
    log.done("texels", counts_of(polygons));
    close_mesh(scene, grid, log, context);
    order_by_record(scene);
}

void add_cells(Scene& scene, std::span<const Solid> solids, double grid, StepLog& log, Context& context) {
    std::vector<geometry::Polyhedron> walls;
    const auto is_drawn = [&](const BrushFace& face) { return surface_of(scene, face).drawn; };
    for (const Solid& solid : solids)
        if (solid.seals && solid.hides && std::ranges::any_of(scene.brushes[solid.brush].faces, is_drawn))
            walls.push_back(solid.shape);
    scenery::find_cells(scene, walls, grid, context);
    log.done("cells", log.latest());
}

/// Cells, light and a coarse grid, each where it is needed.
void add_scenery(Scene& scene, const Needs& needs, std::span<const Solid> solids, double grid, StepLog& log,
                 Context& context) {
    if (needs.cells || needs.light)
        add_cells(scene, solids, grid, log, context);
    if (needs.light && !scene.mesh.compiled) {
        scenery::subdivide_for_light(scene, context);
        log.done("subdivide", counts_of(scene.mesh.polygons));
        close_mesh(scene, grid, log, context);
    }
    if (needs.light) {
        scenery::bake_light(scene, context);
        log.done("light", log.latest());
    }
    if (grid > coarsest_grid_for_mending && !scene.mesh.compiled) {
        round_to_grid(scene.mesh.polygons, grid, context.jobs());
        log.done("grid", counts_of(scene.mesh.polygons));
    }
    if (!scene.cells.empty())
        scenery::fit_cell_bounds(scene);
}

void compile(Scene& scene, const Needs& needs, const StageHook& run_stage, double grid, StepLog& log,
             Context& context) {
    const double scale = context.number("transform.scale");
    const RecordOptions records = record_options(context);
    load_definitions(scene, context);
    assign_records(scene, records, context);
    check_entities(scene, context);
    count_omitted(scene, log);
    const std::vector<Vec2> periods = prepare_materials(scene, needs, context);

    const std::vector<Solid> solids = build_solids(scene, context.jobs(), context);
    measure_entities(scene, solids);
    if (needs.hulls || needs.light)
        scene.hulls = hulls_of(scene, solids);

    adopt_reader_polygons(scene, context.text("mesh.keep") != "drawn");
    if (!scene.mesh.compiled) {
        build_surface(scene, solids, periods, log, context);
        run_stage(Stage::surface, scene);
        finish_mesh(scene, periods, grid / scale, log, context);
    }
    add_scenery(scene, needs, solids, grid / scale, log, context);
    triangulate_mesh(scene.mesh, least_triangle_area / (scale * scale));
    for (Mesh& mesh : scene.debug_meshes)
        triangulate_mesh(mesh, least_triangle_area / (scale * scale));
    log.done("triangulate", {scene.mesh.polygons.size(), scene.mesh.triangles.size()});

    if (!log.left_out().empty())
        context.summarize(log.left_out());

    complete_records(scene, records, context);
    order_materials(scene, context.option("textures.order").items,
                    context.flag("textures.fold_case") && !scene.mesh.compiled);
    if (needs.images) {
        load_images(scene, needs.png_suffices, context);
        log.done("images", log.latest());
    }
}

}  // namespace

std::vector<Step> prepare(Scene& scene, const Needs& needs, const StageHook& run_stage, Context& context) {
    run_stage(Stage::read, scene);
    if (scene.kind != "level")
        return {};
    StepLog log;
    double grid = 0;
    if (needs.polygons || needs.triangles || needs.hulls || needs.cells || needs.light) {
        run_stage(Stage::expand, scene);
        grid = std::max(needs.grid, context.number("mesh.grid"));
        compile(scene, needs, run_stage, grid, log, context);
    }
    const UpAxis up = context.text("transform.up") == "y" ? UpAxis::y : UpAxis::z;
    transform_scene(scene, context.number("transform.scale"), up, grid);
    return log.take();
}

}  // namespace levelc::passes
