#include "framework/passes/brushes/solids.hpp"

#include "framework/geometry/scratch.hpp"

#include <levelc/entity.hpp>
#include <levelc/geometry/plane.hpp>
#include <levelc/geometry/projection.hpp>
#include <levelc/parallel.hpp>

namespace levelc::passes {
namespace {

/// Building takes time with the square of this.
constexpr std::size_t most_faces_on_a_brush = 4096;

/// Real levels mix textures on a brush; the one that is least like a wall decides.
int precedence(Contents contents) {
    constexpr std::array order{Contents::solid,   Contents::liquid, Contents::empty,
                               Contents::trigger, Contents::clip,   Contents::origin};
    return static_cast<int>(std::ranges::find(order, contents) - order.begin());
}

constexpr bool is_tool_contents(Contents contents) {
    return contents != Contents::solid && contents != Contents::liquid;
}

constexpr Medium medium_of(Liquid liquid) {
    return liquid == Liquid::lava ? Medium::lava : liquid == Liquid::slime ? Medium::slime : Medium::water;
}

constexpr Liquid liquid_of(Medium medium) {
    return medium == Medium::lava ? Liquid::lava : medium == Medium::slime ? Liquid::slime : Liquid::water;
}

void classify_by_faces(Solid& solid, const Brush& brush, const Classification& classes) {
    solid.collides = false;
    for (const geometry::Facet& facet : solid.shape.facets) {
        const FaceTraits& traits = traits_of(brush.faces[facet.tag], classes);
        const Surface& surface = traits.surface;
        solid.hides = solid.hides && surface.hides;
        solid.seals = solid.seals && surface.seals;
        solid.collides = solid.collides || surface.collides;
        solid.is_fence = solid.is_fence && (surface.look == Look::cutout || surface.look == Look::translucent);
        solid.is_tool = solid.is_tool || (is_tool_contents(surface.contents) && !traits.face_only);
        if (precedence(surface.contents) <= precedence(solid.contents))
            continue;
        solid.contents = surface.contents;
        solid.medium = solid.contents == Contents::liquid ? medium_of(traits.liquid) : Medium::distinct;
    }
}

void classify_by_entity(Solid& solid, const EntityTraits& entity) {
    if (entity.contents != Contents::solid && entity.contents != solid.contents && solid.contents != Contents::origin) {
        solid.contents = entity.contents;
        solid.medium = entity.contents == Contents::liquid ? Medium::water : Medium::distinct;
    }
    if (solid.contents == Contents::liquid && entity.liquid)
        solid.medium = medium_of(*entity.liquid);
    solid.is_tool = solid.is_tool || is_tool_contents(entity.contents);

    // The brushes of an entity that is seen through hide nothing, but no face shows between two of them.
    const bool is_wall = solid.contents == Contents::solid, is_clear = !entity.hides || entity.opacity < 1;
    if (is_wall && solid.hides && is_clear)
        solid.medium = entity.collides ? Medium::fence_detail : Medium::illusionary_detail;
    solid.hides = solid.hides && is_wall && !is_clear;
    solid.seals = solid.seals && is_wall && entity.role != Role::object && entity.role != Role::detail;
    solid.collides = solid.collides && (is_wall || solid.contents == Contents::clip) && entity.collides;
}

void classify_solid(Solid& solid, const Scene& scene, const Classification& classes, bool mirrors_inside) {
    const Brush& brush = scene.brushes[solid.brush];
    solid.model = is_static(scene.entities[brush.entity]) ? none : brush.entity;
    classify_by_faces(solid, brush, classes);
    classify_by_entity(solid, classes.entities[brush.entity]);

    bool shows_liquid = false;
    for (const geometry::Facet& facet : solid.shape.facets) {
        const Surface& surface = traits_of(brush.faces[facet.tag], classes).surface;
        solid.drawn = solid.drawn || is_drawn_on(solid, surface);
        shows_liquid = shows_liquid || (surface.drawn && surface.contents == Contents::liquid);
    }
    // Where only a tool or a class makes a brush liquid, its ordinary textures are the surface that a diver sees.
    solid.mirrored = (mirrors_inside && !solid.hides) || (solid.contents == Contents::liquid && !shows_liquid);
}

geometry::Polyhedron shape_of(const Brush& brush, Diagnostics& diagnostics) {
    thread_local auto& planes = geometry::scratch<std::vector<Plane>>();
    thread_local auto& face_of_plane = geometry::scratch<std::vector<Index>>();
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

void repair_projections(Brush& brush, const Solid& solid, const Classification& classes, Diagnostics& diagnostics) {
    for (const geometry::Facet& facet : solid.shape.facets) {
        BrushFace& face = brush.faces[facet.tag];
        if (geometry::is_usable(face.projection, facet.plane.normal))
            continue;
        face.projection = geometry::standard_projection(facet.plane.normal);
        if (traits_of(face, classes).surface.drawn && solid.contents != Contents::trigger)
            diagnostics.warn(face.origin, "bad-projection",
                             "the texture axes are parallel or edge-on to the face; using the standard projection");
    }
}

Hull hull_of(const Solid& solid, const Scene& scene) {
    const Brush& brush = scene.brushes[solid.brush];
    Hull hull{.corners = corners_of(solid.shape),
              .bounds = solid.shape.bounds,
              .contents = solid.contents,
              .entity = brush.entity,
              .brush = solid.brush,
              .liquid = liquid_of(solid.medium),
              .origin = brush.origin};
    hull.planes.reserve(solid.shape.facets.size());
    hull.materials.reserve(solid.shape.facets.size());
    for (const geometry::Facet& facet : solid.shape.facets) {
        hull.planes.push_back(facet.plane);
        hull.materials.push_back(brush.faces[facet.tag].material);
    }
    return hull;
}

}  // namespace

std::vector<BrushShape> shapes_of(const Scene& scene, unsigned jobs, const std::function<void()>& meanwhile) {
    std::vector<BrushShape> shapes(scene.brushes.size());
    const std::thread::id caller = std::this_thread::get_id();
    bool is_due = true;
    const auto run_if_due = [&] {
        if (std::this_thread::get_id() == caller && std::exchange(is_due, false))
            meanwhile();
    };
    parallel_for(shapes.size(), jobs, 256, [&](std::size_t i) {
        run_if_due();
        const Brush& brush = scene.brushes[i];
        if (!scene.entities[brush.entity].omitted && brush.faces.size() <= most_faces_on_a_brush)
            shapes[i].shape = shape_of(brush, shapes[i].log);
    });
    run_if_due();
    return shapes;
}

std::vector<Solid> build_solids(Scene& scene, std::vector<BrushShape> shapes, const Classification& classes,
                                unsigned jobs, Diagnostics& diagnostics) {
    std::vector<char> mirrors_inside(scene.entities.size());
    for (std::size_t i = 0; i < scene.entities.size(); ++i)
        mirrors_inside[i] = number_of(scene.entities[i], "_mirrorinside") == 1 ? 1 : 0;

    std::vector<Solid> solids(scene.brushes.size());
    parallel_for(solids.size(), jobs, 256, [&](std::size_t i) {
        Brush& brush = scene.brushes[i];
        if (scene.entities[brush.entity].omitted)
            return;
        if (brush.faces.size() > most_faces_on_a_brush)
            throw Error(brush.origin, "too-many-faces",
                        concat("this brush has ", brush.faces.size(), " faces, and the limit is ",
                               most_faces_on_a_brush, "; split it"));
        solids[i] = {.shape = std::move(shapes[i].shape), .brush = static_cast<Index>(i), .classes = &classes};
        classify_solid(solids[i], scene, classes, mirrors_inside[brush.entity] != 0);
        repair_projections(brush, solids[i], classes, shapes[i].log);
    });
    for (BrushShape& shape : shapes)
        shape.log.forward_to(diagnostics);
    std::erase_if(solids, [](const Solid& solid) { return solid.shape.facets.empty(); });
    return solids;
}

void measure_entities(Scene& scene, std::span<const Solid> solids, std::span<const EntityTraits> traits) {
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
        else if (traits[i].pivots_at_origin && !scene.entities[i].pivot)
            scene.entities[i].pivot = vector_of(scene.entities[i], "origin");
}

std::vector<Hull> hulls_of(const Scene& scene, std::span<const Solid> solids, unsigned jobs) {
    std::vector<const Solid*> chosen;
    for (const Solid& solid : solids)
        if (solid.collides || solid.contents == Contents::liquid || solid.contents == Contents::trigger)
            chosen.push_back(&solid);
    std::vector<Hull> hulls(chosen.size());
    parallel_for(hulls.size(), jobs, 256, [&](std::size_t i) { hulls[i] = hull_of(*chosen[i], scene); });
    return hulls;
}

}  // namespace levelc::passes
