// A model need not be closed or convex, so it has no inside to collide with. Each polygon becomes a thin prism behind
// itself instead. Engines sweep a box from one place to the next, so a wall of any thickness stops it.
//
//         front                    The prism's front is the polygon's own plane, so what can be seen
//     +-----------+  polygon       is exactly what is stood on.
//     +-----------+
//
// A trigger has to be entered, not touched, so all its polygons make one box.
#include "framework/passes/props/surface_hulls.hpp"

#include "framework/passes/props/props.hpp"

#include <levelc/entity.hpp>
#include <levelc/geometry/polyhedron.hpp>

namespace levelc::passes {
namespace {

/// In map units. Less than the height from which light is sampled, so that the prism of one side of a sheet does not
/// bury the other side.
constexpr double prism_depth = 0.25;

/// Nothing for a sliver, whose neighbours stop whatever it would.
std::optional<Hull> prism_behind(const Polygon& polygon, Contents contents) {
    geometry::Winding outline;
    for (const Corner& corner : polygon.corners)
        outline.push_back(corner.position);
    if (geometry::area(outline) <= geometry::tolerance::skin * geometry::perimeter(outline) / 2)
        return std::nullopt;

    const Plane front{polygon.normal, dot(polygon.normal, outline[0])};
    Hull hull{
        .planes = {front, {-front.normal, prism_depth - front.distance}}, .corners = outline, .contents = contents};
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec3 outward = normalized(cross(outline[(i + 1) % outline.size()] - outline[i], front.normal));
        if (outward != Vec3{})
            hull.planes.push_back({outward, dot(outward, outline[i])});
        hull.corners.push_back(outline[i] - front.normal * prism_depth);
    }
    hull.bounds = geometry::bounds_of(hull.corners);
    return hull;
}

Hull box_hull(const Box& box, Contents contents) {
    const geometry::Polyhedron solid = geometry::box_polyhedron(padded(box, prism_depth / 2));
    Hull hull{.corners = corners_of(solid), .bounds = solid.bounds, .contents = contents};
    for (const geometry::Facet& facet : solid.facets)
        hull.planes.push_back(facet.plane);
    return hull;
}

void add_hull(Scene& scene, Hull hull, Index entity, SourcePos origin) {
    hull.entity = entity;
    hull.origin = origin;
    scene.hulls.push_back(std::move(hull));
}

void add_prism(Scene& scene, const Polygon& polygon, SourcePos origin) {
    const Surface& surface = scene.materials[polygon.material].surface;
    if (!surface.collides || (surface.contents != Contents::solid && surface.contents != Contents::clip))
        return;
    if (std::optional<Hull> prism = prism_behind(polygon, surface.contents))
        add_hull(scene, std::move(*prism), polygon.entity, origin);
}

void add_level_hulls(Scene& scene) {
    std::map<Index, Box> triggers;
    for (const Polygon& polygon : scene.mesh.polygons) {
        const Entity& owner = scene.entities[polygon.entity];
        if (owner.omitted || lower(base_class(owner)).ends_with("_illusionary"))
            continue;
        if (scene.materials[polygon.material].surface.contents == Contents::trigger && !is_static(owner))
            for (const Corner& corner : polygon.corners)
                extend(triggers[polygon.entity], corner.position);
        else
            add_prism(scene, polygon, owner.origin);
    }
    for (const auto& [entity, box] : triggers)
        add_hull(scene, box_hull(box, Contents::trigger), entity, scene.entities[entity].origin);
}

}  // namespace

void add_surface_hulls(Scene& scene, const PropOptions& options) {
    if (scene.brushes.empty())
        add_level_hulls(scene);
    for (const PlacedModel& prop : scene.props) {
        const Entity& entity = scene.entities[prop.entity];
        const ModelRule* rule = find_model_rule(options.rules, base_class(entity));
        if (number_of(entity, "_collide").value_or(rule != nullptr && rule->collides ? 1 : 0) != 0)
            for (const Polygon& polygon : scene.models[prop.model].polygons)
                add_prism(scene, placed_polygon(polygon, prop), entity.origin);
    }
}

}  // namespace levelc::passes
