#include "plugins/quake/map/triangle_brushes.hpp"

#include "formats/map/material_table.hpp"
#include "formats/map/projection.hpp"

namespace levelc::map {
namespace {

/// The pyramid's sides meet its front at this slope, so that it stays behind the neighbours of all but a knife's edge.
constexpr double side_slope = 0.25;

Projection projection_through(const Corner& a, const Corner& b, const Corner& c) {
    const Vec3 ab = b.position - a.position, ac = c.position - a.position, across = cross(ab, ac);
    const Vec3 towards_b = cross(ac, across) / dot(across, across), towards_c = cross(across, ab) / dot(across, across);
    const auto axis = [&](double Vec2::* part) {
        const Vec3 gradient = towards_b * (b.texel.*part - a.texel.*part) + towards_c * (c.texel.*part - a.texel.*part);
        return axis_from_gradient(gradient, a.texel.*part - dot(gradient, a.position));
    };
    return {axis(&Vec2::x), axis(&Vec2::y)};
}

Brush pyramid_behind(const Polygon& triangle, Index unseen) {
    const std::vector<Corner>& corners = triangle.corners;
    const Vec3 a = corners[0].position, b = corners[1].position, c = corners[2].position;
    const double bc = length(c - b), ca = length(a - c), ab = length(b - a), perimeter = bc + ca + ab;
    // The tip lies behind the centre of the inscribed circle. The cross product is as long as its radius times the
    // perimeter.
    const Vec3 tip = (a * bc + b * ca + c * ab - cross(b - a, c - a) * side_slope) / perimeter;

    Brush brush{.entity = triangle.entity, .origin = triangle.origin};
    brush.faces.push_back(
        {{c, b, a}, projection_through(corners[0], corners[1], corners[2]), {}, triangle.material, triangle.origin});
    for (const FacePoints& points : {FacePoints{a, b, tip}, FacePoints{b, c, tip}, FacePoints{c, a, tip}})
        brush.faces.push_back({points, from_standard(points, {}), {}, unseen, triangle.origin});
    return brush;
}

}  // namespace

void add_triangle_brushes(Scene& scene, std::string_view unseen) {
    const Index material = MaterialTable(scene.materials).index_of(unseen, {});
    for (const Polygon& polygon : scene.mesh.polygons)
        if (polygon.corners.size() == 3)
            scene.brushes.push_back(pyramid_behind(polygon, material));
}

}  // namespace levelc::map
