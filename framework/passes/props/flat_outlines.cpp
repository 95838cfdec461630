// A patch is cut into cells along both of its directions, also where it is straight. Cells that share a plane are
// joined if they fill their convex hull, which their areas tell. If they do not, each half of them is tried.
#include "framework/passes/props/flat_outlines.hpp"

#include <map>

namespace levelc::passes {
namespace {

using Polygons = std::span<const Polygon* const>;

geometry::Winding positions_of(Polygons polygons) {
    geometry::Winding points;
    for (const Polygon* polygon : polygons)
        for (const Corner& corner : polygon->corners)
            points.push_back(corner.position);
    return points;
}

/// Andrew's monotone chain: one side of the hull on the way out, and the other on the way back.
geometry::Winding convex_outline(geometry::Winding points, const Vec3& normal) {
    // Sorted along a slant, so that the corners of an axial edge are not ordered by their rounding errors.
    const Vec3 along = cross(normal, std::abs(normal.x) < 0.7 ? Vec3{1, 0.137, 0.291} : Vec3{0.137, 1, 0.291});
    std::ranges::stable_sort(points, {}, [&](const Vec3& point) { return dot(point, along); });
    const auto bulges = [&](const Vec3& from, const Vec3& corner, const Vec3& to) {
        return dot(cross(corner - from, to - from), normal) > geometry::tolerance::on_plane * length(to - from);
    };
    geometry::Winding outline;
    for (int side = 0; side < 2; ++side, std::ranges::reverse(points)) {
        const std::size_t start = outline.size();
        for (const Vec3& point : points) {
            while (outline.size() >= start + 2 && !bulges(outline[outline.size() - 2], outline.back(), point))
                outline.pop_back();
            outline.push_back(point);
        }
        outline.pop_back();
    }
    return outline;
}

void add_outlines(Polygons polygons, std::vector<FlatOutline>& outlines) {
    const Polygon& first = *polygons.front();
    const geometry::Winding points = positions_of(polygons);
    if (polygons.size() == 1)
        return outlines.push_back({points, &first});

    constexpr double flatness = 0.05;  // in map units
    double area = 0;
    for (std::size_t i = 0; i < polygons.size(); ++i)
        area += geometry::area(positions_of(polygons.subspan(i, 1)));
    const geometry::Winding outline = convex_outline(points, first.normal);
    if (geometry::side_of(points, {first.normal, dot(first.normal, points[0])}, flatness) == geometry::Side::on &&
        outline.size() >= 3 && std::abs(geometry::area(outline) - area) <= flatness * geometry::perimeter(outline))
        return outlines.push_back({outline, &first});
    add_outlines(polygons.first(polygons.size() / 2), outlines);
    add_outlines(polygons.subspan(polygons.size() / 2), outlines);
}

}  // namespace

std::vector<FlatOutline> flat_outlines(Polygons polygons) {
    // Rounding may part polygons of one plane, which only costs a hull.
    using Likeness = std::tuple<Index, Index, std::uint32_t, std::array<double, 4>>;
    std::map<Likeness, std::size_t> places;
    std::vector<std::vector<const Polygon*>> groups;
    for (const Polygon* polygon : polygons) {
        const Vec3 normal = polygon->normal * 512;
        const std::array plane{std::round(normal.x), std::round(normal.y), std::round(normal.z),
                               std::round(dot(polygon->normal, polygon->corners[0].position) + 0.3)};
        const auto [place, is_new] =
            places.try_emplace({polygon->entity, polygon->material, polygon->origin.line, plane}, groups.size());
        if (is_new)
            groups.emplace_back();
        groups[place->second].push_back(polygon);
    }
    std::vector<FlatOutline> outlines;
    for (const std::vector<const Polygon*>& group : groups)
        add_outlines(group, outlines);
    return outlines;
}

}  // namespace levelc::passes
