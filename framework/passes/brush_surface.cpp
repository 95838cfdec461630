#include "framework/passes/brush_surface.hpp"

#include "framework/passes/faces.hpp"

namespace levelc::passes {

void build_surface(Scene& scene, std::span<const Solid> solids, std::span<const Vec2>, StepLog& log, Context& context) {
    const std::string& keep = context.text("mesh.keep");
    const auto faces = list_faces(scene, solids,
                                  keep == "all"     ? Keep::all
                                  : keep == "drawn" ? Keep::drawn
                                                    : Keep::touchable);
    auto polygons = polygons_of(faces, scene, context.jobs());
    std::ranges::move(scene.mesh.polygons, std::back_inserter(polygons));
    scene.mesh.polygons = std::move(polygons);
    log.done("build", counts_of(scene.mesh.polygons));
}

}  // namespace levelc::passes
