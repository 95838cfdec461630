#include "plugins/ds/html/layers.hpp"

#include <levelc/entity.hpp>
#include <levelc/geometry/plane.hpp>
#include <levelc/geometry/polyhedron.hpp>

namespace levelc::html {
namespace {

/// A facet is in the map's space, since the tolerances that built it are in map units.
Polygon polygon_of(const geometry::Facet& facet, const Scene& scene, Polygon polygon) {
    polygon.normal = with_up(facet.plane.normal, scene.up);
    for (const Vec3& point : facet.winding)
        polygon.corners.push_back({.position = with_up(point, scene.up) * scene.scale});
    return polygon;
}

/// A prop's polygons belong to the world in the Scene, and here to the entity that placed it.
void split_by_drawn(const Scene& scene, Layers& layers) {
    const Mesh& mesh = scene.mesh;
    std::vector<Index> places;
    for (const Polygon& polygon : mesh.polygons) {
        places.push_back(static_cast<Index>(layers.level.polygons.size()));
        Polygon& copy = (polygon.drawn ? layers.level : layers.tools).polygons.emplace_back(polygon);
        if (polygon.prop != none)
            copy.entity = scene.props[polygon.prop].entity;
    }
    for (const Triangle& triangle : mesh.triangles)
        if (mesh.polygons[triangle.polygon].drawn)
            layers.level.triangles.push_back({places[triangle.polygon], triangle.corners});
}

void add_model(Mesh& level, const Record& record, const Scene& scene) {
    const Vec3 ahead = forward_of({.yaw = angles_of(scene.entities[record.entity]).yaw});
    const auto turned = [&](const Vec3& v) {
        const Vec3 p = map_direction(v, scene);
        return with_up({p.x * ahead.x - p.y * ahead.y, p.x * ahead.y + p.y * ahead.x, p.z}, scene.up);
    };
    for (Polygon polygon : scene.models[record.model].polygons) {
        polygon.entity = record.entity;
        polygon.origin = scene.entities[record.entity].origin;
        polygon.normal = turned(polygon.normal);
        for (Corner& corner : polygon.corners)
            corner.position = record.position + turned(corner.position);
        if (polygon.drawn)
            level.polygons.push_back(std::move(polygon));
    }
}

Mesh entity_boxes(const Scene& scene) {
    Mesh mesh{.name = "entities"};
    for (Index i = 0; i < scene.entities.size(); ++i) {
        const Entity& entity = scene.entities[i];
        const std::optional<Vec3> origin = vector_of(entity, "origin");
        if (!origin || is_static(entity) || (entity.record != none && !is_empty(scene.records[entity.record].bounds)))
            continue;
        const Vec3 middle = map_point(*origin, scene);
        const Box box = padded({middle, middle}, is_light(entity) ? 3 : 8);
        for (const geometry::Facet& facet : geometry::box_polyhedron(box).facets)
            mesh.polygons.push_back(polygon_of(facet, scene, {.material = none, .entity = i, .origin = entity.origin}));
    }
    return mesh;
}

void add_hull(Layers& layers, const Hull& hull, const Scene& scene) {
    std::vector<Plane> planes;
    planes.reserve(hull.planes.size());
    for (const Plane& plane : hull.planes)
        planes.push_back({map_direction(plane.normal, scene), plane.distance / scene.scale});
    geometry::Polyhedron solid;
    geometry::build_polyhedron(planes, solid);
    for (const geometry::Facet& facet : solid.facets) {
        layers.collision.polygons.push_back(polygon_of(
            facet, scene, {.material = none, .entity = hull.entity, .brush = hull.brush, .origin = hull.origin}));
        layers.collision_contents.push_back(hull.contents);
    }
}

void add_brush_faces(Mesh& sources, Index index, const Scene& scene) {
    const Brush& brush = scene.brushes[index];
    std::vector<Plane> planes;
    std::vector<const BrushFace*> faces;
    for (const BrushFace& face : brush.faces) {
        const auto& [a, b, c] = face.points;
        if (const auto plane =
                geometry::plane_through({map_point(a, scene), map_point(b, scene), map_point(c, scene)})) {
            planes.push_back(*plane);
            faces.push_back(&face);
        }
    }
    geometry::Polyhedron solid;
    geometry::build_polyhedron(planes, solid);
    for (const geometry::Facet& facet : solid.facets) {
        const BrushFace& face = *faces[facet.tag];
        sources.polygons.push_back(polygon_of(
            facet, scene, {.material = face.material, .entity = brush.entity, .brush = index, .origin = face.origin}));
    }
}

}  // namespace

Layers layers_of(const Scene& scene) {
    Layers layers{.level = {.name = "level"},
                  .entities = entity_boxes(scene),
                  .tools = {.name = "tools"},
                  .collision = {.name = "collision"},
                  .sources = {.name = "sources"}};
    split_by_drawn(scene, layers);
    for (const Record& record : scene.records)
        if (record.model != none)
            add_model(layers.level, record, scene);
    for (const Mesh& mesh : scene.debug_meshes) {
        if (mesh.name == layers.tools.name)
            std::ranges::copy(mesh.polygons, std::back_inserter(layers.tools.polygons));
        else
            layers.removed.push_back(mesh);
    }
    for (const Hull& hull : scene.hulls)
        add_hull(layers, hull, scene);
    for (Index i = 0; i < scene.brushes.size(); ++i)
        if (!scene.brushes[i].meshed && !scene.entities[scene.brushes[i].entity].omitted)
            add_brush_faces(layers.sources, i, scene);
    return layers;
}

}  // namespace levelc::html
