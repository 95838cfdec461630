#include "framework/passes/brushes/solids.hpp"

#include "framework/passes/materials/surfaces.hpp"

#include <levelc/entity.hpp>
#include <levelc/geometry/plane.hpp>
#include <levelc/geometry/projection.hpp>
#include <levelc/parallel.hpp>

namespace levelc::passes {
namespace {

/// Building takes time with the square of this.
constexpr std::size_t most_faces_on_a_brush = 4096;

/// What an entity's class means for its brushes.
struct ClassTraits {
    bool trigger = false, intangible = false, mirrored = false;
    Medium medium = Medium::distinct;
};

ClassTraits traits_of(const Entity& entity) {
    const std::string name = lower(base_class(entity));
    ClassTraits traits{.trigger = name.starts_with("trigger_"),
                       .intangible = name == "func_illusionary" || name == "func_detail_illusionary",
                       .mirrored = number_of(entity, "_mirrorinside") == 1};
    if (name == "func_detail_fence" || name == "func_detail_illusionary")
        traits.medium = traits.intangible ? Medium::illusionary_detail : Medium::fence_detail;
    return traits;
}

/// Real levels mix textures on a brush; the one that is least like a wall decides.
int precedence(Contents contents) {
    constexpr std::array order{Contents::solid,   Contents::liquid, Contents::empty,
                               Contents::trigger, Contents::clip,   Contents::origin};
    return static_cast<int>(std::ranges::find(order, contents) - order.begin());
}

void classify_solid(Solid& solid, const Scene& scene, const ClassTraits& traits) {
    const Brush& brush = scene.brushes[solid.brush];
    const Entity& entity = scene.entities[brush.entity];
    solid.model = is_static(entity) ? none : brush.entity;
    solid.collides = false;
    for (const geometry::Facet& facet : solid.shape.facets) {
        const Surface surface = surface_of(scene, brush.faces[facet.tag]);
        solid.hides = solid.hides && surface.hides;
        solid.seals = solid.seals && surface.seals;
        solid.collides = solid.collides || surface.collides;
        solid.is_fence = solid.is_fence && surface.look == Look::cutout;
        if (surface.contents == solid.contents || precedence(surface.contents) < precedence(solid.contents))
            continue;
        solid.contents = surface.contents;
        constexpr std::array liquids{Medium::water, Medium::slime, Medium::lava};
        const auto liquid = static_cast<std::size_t>(liquid_of(scene, brush.faces[facet.tag]));
        solid.medium = solid.contents == Contents::liquid ? liquids[liquid] : Medium::distinct;
    }
    if (traits.trigger && solid.contents != Contents::origin) {
        solid.contents = Contents::trigger;
        solid.medium = Medium::distinct;
    }
    const bool is_wall = solid.contents == Contents::solid;
    if (is_wall && solid.hides)
        solid.medium = traits.medium;
    solid.hides = solid.hides && is_wall && traits.medium == Medium::distinct;
    solid.seals = solid.seals && is_wall && solid.model == none && entity.role != Role::detail;
    solid.collides = solid.collides && (is_wall || solid.contents == Contents::clip) && !traits.intangible;
    solid.mirrored = traits.mirrored && !solid.hides;
}

geometry::Polyhedron shape_of(const Brush& brush, Diagnostics& diagnostics) {
    if (brush.faces.size() > most_faces_on_a_brush)
        throw Error(brush.origin, "too-many-faces",
                    concat("this brush has ", brush.faces.size(), " faces, and the limit is ", most_faces_on_a_brush,
                           "; split it"));
    thread_local std::vector<Plane> planes;
    thread_local std::vector<Index> face_of_plane;
    planes.clear();
    face_of_plane.clear();
    for (Index i = 0; i < brush.faces.size(); ++i) {
        if (const auto plane = geometry::plane_through(brush.faces[i].points)) {
            planes.push_back(*plane);
            face_of_plane.push_back(i);
        } else {
            diagnostics.warn(brush.faces[i].origin, "collinear-face", "the three points lie on one line; face skipped");
        }
    }
    geometry::Polyhedron shape;
    const geometry::Flaw flaw = build_polyhedron(planes, shape);
    if (flaw == geometry::Flaw::open)
        diagnostics.warn(brush.origin, "open-brush",
                         "the faces do not close this brush within 4194304 units of the origin; brush skipped");
    else if (flaw == geometry::Flaw::empty)
        diagnostics.warn(brush.origin, "empty-brush",
                         "this brush is flat, inside out or far too distant; brush skipped");

    for (geometry::Facet& facet : shape.facets)
        facet.tag = face_of_plane[facet.tag];
    return shape;
}

void repair_projections(Brush& brush, const Solid& solid, const Scene& scene, Diagnostics& diagnostics) {
    for (const geometry::Facet& facet : solid.shape.facets) {
        BrushFace& face = brush.faces[facet.tag];
        if (geometry::is_usable(face.projection, facet.plane.normal))
            continue;
        face.projection = geometry::standard_projection(facet.plane.normal);
        if (surface_of(scene, face).drawn && solid.contents != Contents::trigger)
            diagnostics.warn(face.origin, "bad-projection",
                             "the texture axes are parallel or edge-on to the face; using the standard projection");
    }
}

}  // namespace

std::vector<Solid> build_solids(Scene& scene, unsigned jobs, Diagnostics& diagnostics) {
    std::vector<ClassTraits> traits(scene.entities.size());
    std::ranges::transform(scene.entities, traits.begin(), traits_of);

    std::vector<Solid> solids(scene.brushes.size());
    std::vector<DiagnosticLog> logs(solids.size());
    parallel_for(solids.size(), jobs, 256, [&](std::size_t i) {
        Brush& brush = scene.brushes[i];
        if (scene.entities[brush.entity].omitted)
            return;
        solids[i] = {.shape = shape_of(brush, logs[i]), .brush = static_cast<Index>(i)};
        classify_solid(solids[i], scene, traits[brush.entity]);
        repair_projections(brush, solids[i], scene, logs[i]);
    });
    for (DiagnosticLog& log : logs)
        log.forward_to(diagnostics);
    std::erase_if(solids, [](const Solid& solid) { return solid.shape.facets.empty(); });
    return solids;
}

void measure_entities(Scene& scene, std::span<const Solid> solids) {
    std::vector<Box> pivots(scene.entities.size());
    for (const Solid& solid : solids) {
        const Index entity = scene.brushes[solid.brush].entity;
        if (solid.contents != Contents::origin)
            extend(scene.records[scene.entities[entity].record].bounds, solid.shape.bounds);
        else if (solid.model != none)
            extend(pivots[entity], solid.shape.bounds);
    }
    for (std::size_t i = 0; i < pivots.size(); ++i)
        if (!is_empty(pivots[i]))
            scene.entities[i].pivot = centre(pivots[i]);
}

std::vector<Hull> hulls_of(const Scene& scene, std::span<const Solid> solids) {
    std::vector<Hull> hulls;
    for (const Solid& solid : solids) {
        if (!solid.collides && solid.contents != Contents::liquid && solid.contents != Contents::trigger)
            continue;
        Hull& hull = hulls.emplace_back(Hull{.corners = corners_of(solid.shape),
                                             .bounds = solid.shape.bounds,
                                             .contents = solid.contents,
                                             .entity = scene.brushes[solid.brush].entity,
                                             .brush = solid.brush});
        for (const geometry::Facet& facet : solid.shape.facets)
            hull.planes.push_back(facet.plane);
    }
    return hulls;
}

}  // namespace levelc::passes
