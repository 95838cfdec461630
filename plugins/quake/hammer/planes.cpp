// The vertex tool lets a mapper drag one corner out of its face's plane. Any one plane for that face would move
// corners, so it is folded into triangles instead, along the lines that make it bulge outwards:
//
//     +-------+                 +-------+
//     |       |     becomes     | \     |      with the ridge through the corner that was raised
//     +-------* raised          +-----\-*
#include "plugins/quake/hammer/planes.hpp"

#include "formats/hammer/limits.hpp"

#include <levelc/geometry/plane.hpp>
#include <levelc/geometry/winding.hpp>

namespace levelc::hammer {
namespace {

using geometry::Points;
using Triple = std::array<Vec3, 3>;

/// In map units: what the editors' own rounding can leave between a corner and the plane of its face.
constexpr double flat_enough = 0.01;

/// A solid that is dented by less than this, in map units, looks the same without the dent.
constexpr double convex_enough = 0.1;

/// Folding a face, and testing a solid for dents, take time with the square of the corners. A larger solid is tested at
/// a sample of them.
constexpr std::size_t most_folded_corners = 64, most_tested_corners = 1024;

/// Three corners that lie far apart, in their order, so that rounding tilts their plane least.
Triple widest_triangle(Points corners) {
    const auto best = [&](auto measure) { return std::ranges::max_element(corners, {}, measure); };
    const auto a = best([&](const Vec3& corner) { return length(corner - corners[0]); });
    const auto b = best([&](const Vec3& corner) { return length(corner - *a); });
    const auto c = best([&](const Vec3& corner) { return length(cross(*b - *a, corner - *a)); });
    std::array picked{a, b, c};
    std::ranges::sort(picked);
    return {*picked[0], *picked[1], *picked[2]};
}

bool lies_on(Points points, const Plane& plane) {
    return geometry::side_of(points, plane, flat_enough) == geometry::Side::on;
}

/// Such as three corners along one edge. Its plane could point anywhere.
bool is_sliver(Points triangle) { return geometry::area(triangle) < flat_enough * geometry::perimeter(triangle); }

/// Covers the corners with the triangles of their convex hull that face outwards, starting at the edge from the last
/// corner to the first. Of several triangles in one plane, only the first is added.
void fold(Points corners, std::optional<Plane> neighbour, std::vector<Triple>& triangles) {
    std::optional<Plane> plane;
    std::size_t apex = 0;
    for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
        if (plane && height_above(*plane, corners[i]) <= 0)
            continue;
        if (const auto higher = geometry::plane_through({corners.front(), corners[i], corners.back()})) {
            plane = higher;
            apex = i;
        }
    }
    if (!plane)
        return;
    const Triple triangle{corners.front(), corners[apex], corners.back()};
    if (!is_sliver(triangle) && !(neighbour && lies_on(triangle, *neighbour))) {
        triangles.push_back(triangle);
        neighbour = plane;
    }
    fold(corners.first(apex + 1), neighbour, triangles);
    fold(corners.subspan(apex), neighbour, triangles);
}

/// How far the planes cut into the solid's corners at most.
double deepest_cut(std::span<const BrushFace> faces, const Solid& solid) {
    std::vector<Vec3> corners;
    for (const Face& face : solid.faces)
        corners.insert(corners.end(), face.corners.begin(), face.corners.end());
    const std::size_t stride = 1 + corners.size() / most_tested_corners;
    double deepest = 0;
    for (const BrushFace& cut : faces)
        if (const std::optional<Plane> plane = geometry::plane_through(cut.points))
            for (std::size_t i = 0; i < corners.size(); i += stride)
                deepest = std::max(deepest, height_above(*plane, corners[i]));
    return deepest;
}

/// The planes of one face. Folding it may add `spare` more.
std::vector<Triple> triangles_of(const Face& face, std::size_t spare, Diagnostics& diagnostics) {
    if (face.corners.size() < 3)
        return {face.side.points};
    const Triple widest = widest_triangle(face.corners);
    const std::optional<Plane> plane = geometry::plane_through(widest);
    if (!plane)
        return {};  // a face that has shrunk to a line bounds nothing
    if (lies_on(face.corners, *plane))
        return {widest};

    std::vector<Triple> triangles;
    if (face.corners.size() <= most_folded_corners)
        fold(face.corners, std::nullopt, triangles);
    if (!triangles.empty() && triangles.size() <= spare + 1)
        return triangles;
    diagnostics.warn(face.side.origin, "bent-face", "this face is not flat, and too intricate to fold; flattened");
    return {widest};
}

}  // namespace

std::vector<BrushFace> brush_faces_of(const Solid& solid, Diagnostics& diagnostics) {
    std::vector<BrushFace> faces;
    faces.reserve(solid.faces.size());
    for (std::size_t left = solid.faces.size(); const Face& face : solid.faces) {
        const std::size_t spare = limits::faces_on_a_solid.most - faces.size() - left--;
        for (const Triple& triangle : triangles_of(face, spare, diagnostics))
            faces.emplace_back(face.side).points = triangle;
    }
    if (const double cut = deepest_cut(faces, solid); cut > convex_enough)
        diagnostics.warn(solid.origin, "concave-solid",
                         concat("this solid is not convex, so its own faces cut up to ", std::ceil(cut * 10) / 10,
                                " units from it; split it in the editor"));
    return faces;
}

}  // namespace levelc::hammer
