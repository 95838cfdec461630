#include "framework/passes/brushes/reader_polygons.hpp"

#include "framework/passes/brushes/faces.hpp"

#include <levelc/geometry/winding.hpp>

namespace levelc::passes {
namespace {

void classify_polygon(Polygon& polygon, const FaceTraits& traits, const EntityTraits& entity) {
    polygon.look = look_in(entity, traits.surface.look);
    polygon.opacity = opacity_in(entity, traits);
    polygon.drawn = traits.surface.drawn;
    if (polygon.normal != Vec3{})
        return;
    geometry::Winding winding;
    for (const Corner& corner : polygon.corners)
        winding.push_back(corner.position);
    polygon.normal = normalized(geometry::vector_area(winding));
}

}  // namespace

void classify_polygons(Scene& scene, const Classification& classes) {
    for (Polygon& polygon : scene.mesh.polygons)
        classify_polygon(polygon, classes.unflagged[polygon.material], classes.entities[polygon.entity]);
    for (Mesh& model : scene.models)
        for (Polygon& polygon : model.polygons)
            classify_polygon(polygon, classes.unflagged[polygon.material], {});
}

void drop_unwanted_polygons(Scene& scene, Keep keep) {
    std::erase_if(scene.mesh.polygons, [&](const Polygon& polygon) {
        return scene.entities[polygon.entity].omitted || (!polygon.drawn && keep == Keep::drawn);
    });
    std::vector<Polygon>& polygons = scene.mesh.polygons;
    for (std::size_t i = 0, count = polygons.size(); i < count && keep != Keep::all; ++i)
        if (const Material& material = scene.materials[polygons[i].material];
            material.two_sided && !material.plain_name && polygons[i].drawn)
            polygons.push_back(reversed(polygons[i]));
}

}  // namespace levelc::passes
