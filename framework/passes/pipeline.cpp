#include "framework/passes/pipeline.hpp"

#include "framework/game/movers.hpp"
#include "framework/game/starts.hpp"
#include "framework/passes/brushes/cull.hpp"
#include "framework/passes/brushes/debug_meshes.hpp"
#include "framework/passes/brushes/reader_polygons.hpp"
#include "framework/passes/cells/cells.hpp"
#include "framework/passes/cover/cover.hpp"
#include "framework/passes/entities/check_entities.hpp"
#include "framework/passes/entities/omitted.hpp"
#include "framework/passes/entities/records.hpp"
#include "framework/passes/light/exposure.hpp"
#include "framework/passes/light/light.hpp"
#include "framework/passes/materials/companions.hpp"
#include "framework/passes/materials/maps.hpp"
#include "framework/passes/mesh/finish.hpp"
#include "framework/passes/mesh/transform.hpp"
#include "framework/passes/props/props.hpp"
#include "framework/passes/props/surface_hulls.hpp"
#include "framework/passes/settings.hpp"

namespace levelc::passes {
namespace {

void prepare_entities(Scene& scene, const Settings& set, Run& run) {
    load_definitions(scene, set.entities.definitions, set.load_scene);
    scene.behaviour.family = game::family_of(scene, set.rules.choice);
    assign_records(scene, set.entities, run.diagnostics);
    scene.behaviour.starts = game::starts_of(scene, set.rules.starts);
    count_omitted(scene, run.log);
}

/// Fills in `classes`, which the solids refer to.
std::vector<Solid> prepare_solids(Scene& scene, Classification& classes, bool fold_case, const Settings& set,
                                  Run& run) {
    std::vector<BrushShape> shapes = shapes_of(scene, run.jobs, [&] {
        unify_materials(scene, fold_case);
        classes = classify(scene, set.materials, set.entities, set.images);
        measure_materials(scene, set.materials, set.needs.images, set.images, run.diagnostics);
        classify_polygons(scene, classes);
    });
    std::vector<Solid> solids = build_solids(scene, std::move(shapes), classes, run.jobs, run.diagnostics);
    measure_entities(scene, solids, classes.entities);
    if (set.needs.hulls || set.needs.light)
        scene.hulls = hulls_of(scene, solids, run.jobs);
    if (set.needs.hulls)
        add_surface_hulls(scene, classes.entities, set.props);
    return solids;
}

/// From solids to the fewest polygons that show them.
Outside build_surface(Scene& scene, std::span<const Solid> solids, std::span<const Vec2> periods, const Settings& set,
                      Run& run) {
    std::vector<Face> faces = list_faces(scene, solids, set.brushes.keep, run.jobs);
    run.finish("build", counts_with(scene, faces, run.jobs));
    count_tool_faces(faces, run.log);
    const Culling culling = cull(faces, solids, scene, set.brushes, set.cover.run_on, set.images, run);
    add_debug_meshes(scene, faces, set.brushes);
    add_cover(scene, faces, periods, culling.spaces, set.cover, run);
    return culling.outside;
}

/// Nothing if there is no light to bake.
std::optional<game::LightSources> prepare_light(Scene& scene, const Settings& set, Run& run) {
    if (!set.needs.behaviour && !set.needs.light)
        return std::nullopt;
    game::LightSources sources = find_light_sources(scene, set.rules, set.images, set.light_files, run.diagnostics);
    if (!set.needs.light)
        return std::nullopt;
    fetch_images(scene, materials_drawn(scene), set.image_form, set.images, run.diagnostics);
    if (!keeps_own_light(scene, set.light))
        leave_liquids_unlit(scene, set.images);
    if (!has_light_to_bake(scene, sources, set.light))
        return std::nullopt;
    if (!set.needs.target.takes_maps)  // those come with the images
        find_emission(scene, sources.model, set.images, set.light_files);
    if (!keeps_own_light(scene, set.light))
        warn_of_ignored_keys(scene, sources, set.images, run.diagnostics);
    return sources;
}

/// Decoding images and dividing space are each mostly work for one thread, so they share the time.
LightSurvey find_cells_and_light(Scene& scene, std::span<const Solid> solids, Outside outside, const Settings& set,
                                 Run& run) {
    const bool needs_cells = set.needs.cells || set.needs.light;
    std::optional<game::LightSources> sources;
    Rooms rooms;
    DiagnosticLog log;
    Run beside{log, run.input, run.jobs};
    side_by_side(
        needs_cells ? run.jobs : 1, [&] { sources = prepare_light(scene, set, run); },
        [&] { rooms = needs_cells ? rooms_of(scene, solids, outside, set.cells, beside) : Rooms(); });
    log.forward_to(run.diagnostics);
    if (needs_cells)
        find_cells(scene, rooms, grid_in_map_units(set.mesh), set.cells, run);
    return sources ? survey_light(scene, *sources, set.light, run) : LightSurvey();
}

void bake(Scene& scene, const LightSurvey& survey, const LightOptions& options, Run& run) {
    (options.target.light == LightForm::lightmaps ? bake_lightmaps : bake_corners)(scene, survey, options, run);
}

void find_maps(Scene& scene, const Settings& set, Run& run) {
    load_maps(scene, set.materials.map_names, set.image_form, set.images, run.diagnostics);
    find_emission(scene, game::light_model_of(set.rules.light, scene.behaviour.family), set.images, set.light_files);
    blacken_fullbright_pixels(scene, set.images);
}

void load_all_images(Scene& scene, const Settings& set, Run& run) {
    load_images(scene, set.image_form, set.images, run.diagnostics);
    if (set.needs.target.takes_maps)
        find_maps(scene, set, run);
    if (set.needs.target.takes_frames)
        load_frames(scene, set.image_form, set.images);
    if (set.needs.target.takes_sky_box)
        load_sky_box(scene, set.image_form, set.images, run.diagnostics);
    run.finish("images");
}

/// What only counts and numbers the mesh, which is final by now.
void complete_scene(Scene& scene, TextureOrder order, bool fold_case, const Settings& set, Run& run) {
    fit_cell_bounds(scene);
    triangulate_scene(scene, set.mesh, run);
    complete_records(scene, set.entities, run.diagnostics);
    order_materials(scene, set.materials.order, order, fold_case);
    if (set.needs.behaviour || set.needs.light)
        scene.behaviour.movers = game::movers_of(scene, set.rules.movers, scene.behaviour.family);
    if (set.needs.images)
        load_all_images(scene, set, run);
}

/// For a level as an editor saves it: brushes, and polygons that may still be cut.
void compile_brushes(Scene& scene, const Settings& set, const StageHook& run_stage, Run& run) {
    prepare_entities(scene, set, run);
    load_models(scene, set.props, set.model_files, run);  // before the materials, as models bring their own
    check_entities(scene, run.diagnostics);               // after the models, whose polygons make no brush entity
    Classification classes;
    const std::vector<Solid> solids = prepare_solids(scene, classes, set.materials.fold_case, set, run);
    const std::vector<Vec2> periods = texel_periods(scene, set.materials, set.needs.images, set.mesh.texel_span);

    drop_unwanted_polygons(scene, set.brushes.keep);
    const Outside outside = build_surface(scene, solids, periods, set, run);
    run_stage(Stage::surface, scene);
    fit_mesh_texels(scene, periods, set.mesh, run);
    close_mesh(scene, set.mesh, run);
    place_props(scene, set.needs.shared_props, run);  // now, so that the world is the same with or without them
    order_by_record(scene);

    const LightSurvey light = find_cells_and_light(scene, solids, outside, set, run);
    // After the cells, which tell how full each view is.
    if (set.needs.light && set.needs.target.light == LightForm::colors &&
        subdivide_for_light(scene, light, set.light, run))
        close_mesh(scene, set.mesh, run);
    round_to_output_grid(scene, set.mesh, run);  // late, since cracks are found on the finer grid
    if (set.needs.light)
        bake(scene, light, set.light, run);  // on the corners as they are stored
    complete_scene(scene, TextureOrder::first_use, set.materials.fold_case, set, run);
    if (set.needs.light)
        expose(scene, light.auto_gamma, set.needs.target, run);  // last, when all the images are there
}

/// For a mesh that was compiled before: no polygon is cut, merged or moved, and the textures keep their numbers.
void adopt_finished_mesh(Scene& scene, const Settings& set, Run& run) {
    constexpr bool fold_case = false;
    prepare_entities(scene, set, run);
    Classification classes;
    const std::vector<Solid> solids = prepare_solids(scene, classes, fold_case, set, run);

    const LightSurvey light = find_cells_and_light(scene, solids, Outside::unused, set, run);
    if (set.needs.light)
        bake(scene, light, set.light, run);
    complete_scene(scene, TextureOrder::as_read, fold_case, set, run);
    if (set.needs.light)
        expose(scene, light.auto_gamma, set.needs.target, run);
}

}  // namespace

std::vector<ReportStep> prepare(Scene& scene, const Needs& needs, const StageHook& run_stage, Context& context) {
    run_stage(Stage::read, scene);
    if (scene.kind != "level")
        return {};
    const Settings set = settings_of(needs, context);
    Run run = start_run(context);
    const ThreadPool threads;

    if (needs_mesh(needs)) {
        run_stage(Stage::expand, scene);
        if (scene.mesh.compiled)
            adopt_finished_mesh(scene, set, run);
        else
            compile_brushes(scene, set, run_stage, run);
        forget_omitted(scene);
    }
    // Last, so that every tolerance above is in map units.
    transform_scene(scene, set.mesh.scale, set.mesh.up, needs_mesh(needs) ? set.mesh.grid : 0);
    if (!run.log.left_out().empty())
        context.summarize(run.log.left_out());
    return run.log.take();
}

}  // namespace levelc::passes
