#include "framework/passes/brush_surface.hpp"

#include "framework/passes/cover.hpp"
#include "framework/passes/cull.hpp"
#include "framework/passes/debug_meshes.hpp"

namespace levelc::passes {
namespace {

Switches switches_of(Context& context) {
    const bool merge = context.flag("optimize.merge");
    return {.hidden = context.flag("optimize.hidden"),
            .outside = context.flag("optimize.outside"),
            .require_seal = context.flag("optimize.require_seal"),
            .merge = merge,
            .run_on = merge && context.flag("optimize.run_on"),
            .cracks = context.flag("optimize.cracks")};
}

Keep keep_of(Context& context) {
    const std::string& keep = context.text("mesh.keep");
    return keep == "all" ? Keep::all : keep == "drawn" ? Keep::drawn : Keep::touchable;
}

}  // namespace

void build_surface(Scene& scene, std::span<const Solid> solids, std::span<const Vec2> periods, StepLog& log,
                   Context& context) {
    const Switches on = switches_of(context);
    std::vector<Face> faces = list_faces(scene, solids, keep_of(context), context.jobs());
    log.done("build", counts_with(scene, faces));
    const auto tools = std::ranges::count_if(faces, [](const Face& face) { return !face.kept && !face.drawn; });
    log.leave_out(static_cast<std::size_t>(tools), "tool face", "tool faces", "mesh.keep");

    std::optional<Spaces> spaces = Spaces{};
    if (!solids.empty() && (on.hidden || on.outside || on.require_seal || on.run_on))
        spaces = cull(faces, solids, scene, on, log, context);
    if (context.flag("debug.tools"))
        scene.debug_meshes.push_back(tool_mesh(faces, scene));
    if (context.flag("debug.removed"))
        scene.debug_meshes.push_back(removed_mesh(faces, scene));

    std::vector<Polygon> polygons = on.merge && spaces
                                        ? cover_faces(faces, scene, periods, *spaces, on.cracks, context.jobs())
                                        : polygons_of(faces, scene, context.jobs());
    std::ranges::move(scene.mesh.polygons, std::back_inserter(polygons));
    scene.mesh.polygons = std::move(polygons);
    if (on.merge)
        log.done("merge", counts_of(scene.mesh.polygons));
}

}  // namespace levelc::passes
