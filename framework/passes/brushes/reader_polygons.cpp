#include "framework/passes/brushes/reader_polygons.hpp"

#include <levelc/geometry/winding.hpp>

namespace levelc::passes {

void classify_polygons(Scene& scene) {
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
}

void drop_unwanted_polygons(Scene& scene, Keep keep) {
    std::erase_if(scene.mesh.polygons, [&](const Polygon& polygon) {
        return scene.entities[polygon.entity].omitted || (!polygon.drawn && keep == Keep::drawn);
    });
}

}  // namespace levelc::passes
