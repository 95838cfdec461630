#include "plugins/ds/compiler/vantage.hpp"

#include <levelc/geometry/rays.hpp>
#include <levelc/geometry/views.hpp>

namespace levelc::lunx {
namespace {

Vantage overview(const Scene& scene) {
    const Box bounds = geometry::mesh_bounds(scene.mesh);
    if (is_empty(bounds))
        return {};
    const Angles gaze{.pitch = 35, .yaw = 45};
    return {centre(bounds) - with_up(forward_of(gaze), scene.up) * length(bounds.max - bounds.min), gaze};
}

}  // namespace

Vantage find_vantage(const Scene& scene) {
    const geometry::RayCaster faces(scene.mesh.polygons, [](const Polygon& polygon) { return polygon.drawn; });
    std::optional<Vantage> best;
    double furthest = 0;
    for (const geometry::View& view : geometry::random_views(scene, 100, 1)) {
        if (geometry::cell_at(scene.cell_tree, view.eye) == none)
            continue;
        double nearest = Box::far;  // 0 if any of the picture is empty
        for (const double turn : {-30.0, 0.0, 30.0}) {
            const Vec3 direction = with_up(forward_of({.yaw = view.yaw + turn}), scene.up);
            const auto hit = faces.first_hit(view.eye, direction);
            // From inside a model there are only backs, which are not drawn.
            const bool shows = hit && dot(scene.mesh.polygons[hit->polygon].normal, direction) < 0;
            nearest = std::min(nearest, shows ? hit->distance : 0);
        }
        if (nearest > furthest) {
            furthest = nearest;
            best = {view.eye, {.yaw = view.yaw}};
        }
    }
    return best ? *best : overview(scene);
}

}  // namespace levelc::lunx
