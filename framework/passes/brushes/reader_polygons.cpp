#include "framework/passes/brushes/reader_polygons.hpp"

#include "framework/passes/brushes/faces.hpp"

#include <levelc/geometry/winding.hpp>

namespace levelc::passes {
namespace {

void classify_polygon(Polygon& polygon, const FaceTraits& traits, const EntityTraits& entity) {
    polygon.look = look_in(entity, traits.surface.look);
    polygon.opacity = opacity_in(entity, traits);
    // A compiler keeps the faces of a trigger, which only the game hides.
    const bool is_tool = entity.contents != Contents::solid && entity.contents != Contents::liquid;
    polygon.drawn = traits.surface.drawn && (!is_tool || polygon.whole == none);
    if (polygon.normal != Vec3{})
        return;
    geometry::Winding winding;
    for (const Corner& corner : polygon.corners)
        winding.push_back(corner.position);
    polygon.normal = normalized(geometry::vector_area(winding));
}

void add_backs(std::vector<Polygon>& polygons, std::span<const Material> materials) {
    for (std::size_t i = 0, count = polygons.size(); i < count; ++i)
        if (const Material& material = materials[polygons[i].material];
            material.two_sided && !material.plain_name && polygons[i].drawn)
            polygons.push_back(reversed(polygons[i]));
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
    if (keep == Keep::all)
        return;
    add_backs(scene.mesh.polygons, scene.materials);
    for (Mesh& model : scene.models)
        add_backs(model.polygons, scene.materials);
}

}  // namespace levelc::passes
