// A model or a patch need not be closed or convex, so it has no inside to collide with. Each polygon becomes a thin
// prism behind itself instead. Engines sweep a box from one place to the next, so a wall of any thickness stops it.
//
//         front                    The prism's front is the polygon's own plane, so what can be seen
//     +-----------+  polygon       is exactly what is stood on.
//     +-----------+
//
// A trigger has to be entered, not touched, so all its polygons make one box.
#include "framework/passes/props/surface_hulls.hpp"

#include "framework/passes/props/flat_outlines.hpp"
#include "framework/passes/props/props.hpp"
#include "framework/passes/props/users.hpp"

#include <levelc/entity.hpp>
#include <levelc/geometry/polyhedron.hpp>

namespace levelc::passes {
namespace {

/// In map units. Less than the height from which light is sampled, so that the prism of one side of a sheet does not
/// bury the other side.
constexpr double prism_depth = 0.25;

/// Nothing for a sliver, whose neighbours stop whatever it would.
std::optional<Hull> prism_behind(const geometry::Winding& outline, const Vec3& normal, Contents contents) {
    if (geometry::area(outline) <= geometry::tolerance::skin * geometry::perimeter(outline) / 2)
        return std::nullopt;

    const Plane front{normal, dot(normal, outline[0])};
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

void add_prisms(Scene& scene, std::vector<const Polygon*> polygons) {
    std::erase_if(polygons, [&](const Polygon* polygon) {
        const Surface& surface = scene.materials[polygon->material].surface;
        return !surface.collides || (surface.contents != Contents::solid && surface.contents != Contents::clip);
    });
    for (const auto& [outline, polygon] : flat_outlines(polygons)) {
        auto prism = prism_behind(outline, polygon->normal, scene.materials[polygon->material].surface.contents);
        if (!prism)
            continue;
        prism->materials.assign(prism->planes.size(), polygon->material);
        add_hull(scene, std::move(*prism), polygon->entity,
                 polygon->collides ? polygon->origin : scene.entities[polygon->entity].origin);
    }
}

void add_level_hulls(Scene& scene, std::span<const EntityTraits> traits) {
    const bool is_model = scene.brushes.empty() && !scene.mesh.compiled;
    std::vector<const Polygon*> walls;
    std::map<Index, Box> triggers;
    for (const Polygon& polygon : scene.mesh.polygons) {
        const Entity& owner = scene.entities[polygon.entity];
        const EntityTraits& own = traits[polygon.entity];
        if (!(polygon.collides || is_model) || owner.omitted || !own.collides)
            continue;
        const Contents contents = scene.materials[polygon.material].surface.contents;
        if ((contents == Contents::trigger || own.contents == Contents::trigger) && !is_static(owner))
            for (const Corner& corner : polygon.corners)
                extend(triggers[polygon.entity], corner.position);
        else if (own.contents == Contents::solid || own.contents == Contents::clip)
            walls.push_back(&polygon);
    }
    add_prisms(scene, std::move(walls));
    for (const auto& [entity, box] : triggers)
        add_hull(scene, box_hull(box, Contents::trigger), entity, scene.entities[entity].origin);
}

void add_prop_hulls(Scene& scene, const PlacedModel& prop, std::optional<bool> collides) {
    std::vector<Polygon> placed;
    for (const Polygon& polygon : scene.models[prop.model].polygons) {
        if (!collides.value_or(polygon.collides))
            continue;
        placed.emplace_back(placed_polygon(polygon, prop)).entity = prop.entity;
        placed.back().origin = scene.entities[prop.entity].origin;
    }
    std::vector<const Polygon*> walls(placed.size());
    std::ranges::transform(placed, walls.begin(), [](const Polygon& polygon) { return &polygon; });
    add_prisms(scene, std::move(walls));
}

}  // namespace

void add_surface_hulls(Scene& scene, std::span<const EntityTraits> traits, const PropOptions& options) {
    add_level_hulls(scene, traits);
    for (const PlacedModel& prop : scene.props)
        add_prop_hulls(scene, prop, prop_collides(scene, prop.entity, options));
}

}  // namespace levelc::passes
