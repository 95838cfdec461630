#include "framework/passes/brushes/faces.hpp"

#include "framework/passes/entities/records.hpp"

#include <levelc/contract.hpp>
#include <levelc/geometry/projection.hpp>
#include <levelc/parallel.hpp>

namespace levelc::passes {

namespace {

void list_faces_of(const Solid& solid, const Scene& scene, Keep keep, Face* faces) {
    LEVELC_ASSERT(solid.classes != nullptr);
    const Classification& classes = *solid.classes;
    const Brush& brush = scene.brushes[solid.brush];
    const EntityTraits& entity = classes.entities[brush.entity];
    const bool is_typed_trigger = solid.contents == Contents::trigger && solid.model != none &&
                                  scene.records[scene.entities[brush.entity].record].type != untyped;
    for (const geometry::Facet& facet : solid.shape.facets) {
        const BrushFace& source = brush.faces[facet.tag];
        const FaceTraits& traits = traits_of(source, classes);
        const bool drawn = is_drawn_on(solid, traits.surface);
        const bool wanted =
            keep == Keep::all || drawn || is_typed_trigger || (keep == Keep::touchable && solid.collides);
        const bool has_back =
            solid.mirrored || traits.surface.contents == Contents::liquid || (traits.two_sided && !solid.hides);
        *faces++ = {.solid = &solid,
                    .facet = &facet,
                    .source = &source,
                    .entity = brush.entity,
                    .look = look_in(entity, traits.surface.look),
                    .drawn = drawn,
                    .kept = wanted && (!brush.meshed || (solid.is_tool && !drawn)),
                    .uncut = is_typed_trigger,
                    .two_sided = has_back && drawn && keep != Keep::all,
                    .opacity = opacity_in(entity, traits)};
    }
}

}  // namespace

std::vector<std::size_t> first_faces(std::span<const Solid> solids) {
    std::vector<std::size_t> first(solids.size() + 1);
    for (std::size_t i = 0; i < solids.size(); ++i)
        first[i + 1] = first[i] + solids[i].shape.facets.size();
    return first;
}

std::vector<Face> list_faces(const Scene& scene, std::span<const Solid> solids, Keep keep, unsigned jobs) {
    const std::vector<std::size_t> first = first_faces(solids);
    std::vector<Face> faces(first.back());
    parallel_for(solids.size(), jobs, 512,
                 [&](std::size_t i) { list_faces_of(solids[i], scene, keep, &faces[first[i]]); });
    return faces;
}

Polygon polygon_on(const Face& face, geometry::Points corners) {
    Polygon polygon{.normal = face.facet->plane.normal,
                    .material = face.source->material,
                    .entity = face.entity,
                    .brush = face.solid->brush,
                    .look = face.look,
                    .drawn = face.drawn,
                    .origin = face.source->origin,
                    .opacity = face.opacity};
    const Projection& projection = face.source->projection;
    polygon.corners.reserve(corners.size());
    for (const Vec3& corner : corners)
        polygon.corners.push_back({corner, geometry::texel_at(projection, corner)});
    return polygon;
}

Polygon reversed(Polygon polygon) {
    std::ranges::reverse(polygon.corners);
    polygon.normal = Vec3{} - polygon.normal;
    return polygon;
}

std::vector<Polygon> polygons_of(std::span<const Face> faces, unsigned jobs) {
    std::vector<std::size_t> first(faces.size() + 1);
    for (std::size_t i = 0; i < faces.size(); ++i)
        first[i + 1] = first[i] + (faces[i].kept ? pieces_of(faces[i]).size() * (faces[i].two_sided ? 2 : 1) : 0);

    std::vector<Polygon> polygons;
    polygons.reserve(first.back() + first.back() / 8);  // with room for later splits
    polygons.resize(first.back());
    parallel_for(faces.size(), jobs, 2048, [&](std::size_t i) {
        if (!faces[i].kept)
            return;
        Polygon* next = polygons.data() + first[i];
        for (const geometry::Winding& piece : pieces_of(faces[i])) {
            const Polygon& front = *next++ = polygon_on(faces[i], piece);
            if (faces[i].two_sided)
                *next++ = reversed(front);
        }
    });
    return polygons;
}

}  // namespace levelc::passes
