#include "framework/passes/brushes/cut_faces.hpp"

#include <levelc/entity.hpp>
#include <levelc/geometry/projection.hpp>

namespace levelc::passes {
namespace {

/// The mapping that gives the corners of the polygons' largest triangle their texels. A thin one would magnify the
/// rounding of those.
Projection fitted_projection(std::span<const Polygon> polygons) {
    Projection projection;
    double largest = 0;
    for (const Polygon& polygon : polygons) {
        for (std::size_t i = 2; i < polygon.corners.size(); ++i) {
            const Corner &a = polygon.corners[0], &b = polygon.corners[i - 1], &c = polygon.corners[i];
            const Vec3 to_b = b.position - a.position, to_c = c.position - a.position;
            const double twice_area = dot(cross(to_b, to_c), polygon.normal);
            if (twice_area <= largest)
                continue;
            largest = twice_area;
            const Vec3 along_b = cross(to_c, polygon.normal) / twice_area,
                       along_c = cross(polygon.normal, to_b) / twice_area;
            const auto axis = [&](double Vec2::* part) {
                const Vec3 direction = along_b * ((b.texel - a.texel).*part) + along_c * ((c.texel - a.texel).*part);
                return TextureAxis{direction, a.texel.*part - dot(direction, a.position)};
            };
            projection = {axis(&Vec2::x), axis(&Vec2::y)};
        }
    }
    return projection;
}

bool fits(const Projection& projection, const Polygon& polygon) {
    return std::ranges::all_of(polygon.corners, [&](const Corner& corner) {
        return length(geometry::texel_at(projection, corner.position) - corner.texel) < geometry::tolerance::same_texel;
    });
}

/// There must be room for it, since the faces point into the arrays.
void add_cut_face(const Polygon& polygon, const Projection& projection, CutFaces& cut) {
    geometry::Facet& facet = cut.facets.emplace_back();
    facet.winding.reserve(polygon.corners.size());
    for (const Corner& corner : polygon.corners)
        facet.winding.push_back(corner.position);
    facet.plane = {polygon.normal, dot(polygon.normal, facet.winding[0])};
    cut.sources.push_back({.projection = projection, .material = polygon.material, .origin = polygon.origin});
    cut.faces.push_back({.solid = &cut.owners[polygon.entity],
                         .facet = &facet,
                         .source = &cut.sources.back(),
                         .entity = polygon.entity,
                         .look = polygon.look,
                         .drawn = polygon.drawn,
                         .opacity = polygon.opacity});
}

}  // namespace

CutFaces take_cut_faces(Scene& scene) {
    std::vector<Polygon>& polygons = scene.mesh.polygons;
    const auto is_piece = [](const Polygon& polygon) { return polygon.whole != none; };
    const auto count = static_cast<std::size_t>(std::ranges::count_if(polygons, is_piece));
    CutFaces cut;
    if (count == 0)
        return cut;
    cut.owners.reserve(scene.entities.size());
    for (Index entity = 0; entity < scene.entities.size(); ++entity)
        cut.owners.push_back({.brush = none, .model = is_static(scene.entities[entity]) ? none : entity});
    cut.facets.reserve(count);
    cut.sources.reserve(count);
    for (auto first = polygons.begin(), end = first; first != polygons.end(); first = end) {
        end = std::find_if(first, polygons.end(), [&](const Polygon& each) { return each.whole != first->whole; });
        if (!is_piece(*first))
            continue;
        const Projection shared = fitted_projection({first, end});
        for (const Polygon& piece : std::span(first, end))
            add_cut_face(piece, fits(shared, piece) ? shared : fitted_projection({&piece, 1}), cut);
    }
    std::erase_if(polygons, is_piece);
    return cut;
}

}  // namespace levelc::passes
