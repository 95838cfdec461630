// Convex polygons in space, and cutting them with planes.
#pragma once

#include <levelc/geometry/tolerances.hpp>
#include <levelc/vec.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace levelc::geometry {

/// The corners of a convex polygon, counter-clockwise seen from the front.
using Winding = std::vector<Vec3>;
using Points = std::span<const Vec3>;

enum class Side : std::uint8_t { on, front, back, both };

/// Where the points lie. Those within `epsilon` of the plane count for neither side.
inline Side side_of(Points points, const Plane& plane, double epsilon = tolerance::on_plane) {
    unsigned sides = 0;
    for (const Vec3& point : points) {
        const double height = height_above(plane, point);
        sides |= (height > epsilon ? 1U : 0U) | (height < -epsilon ? 2U : 0U);
    }
    return static_cast<Side>(sides);
}

/// Replaces `front` and `back` with the parts on each side. A winding that lies on the plane goes to neither.
Side split(Points winding, const Plane& plane, Winding& front, Winding& back, double epsilon = tolerance::on_plane);

/// Keeps the part behind the plane; a winding on the plane stays whole. Returns whether anything is left.
bool keep_behind(Winding& winding, const Plane& plane, double epsilon = tolerance::on_plane);

/// A square on the plane that covers all of it within `reach` of the origin on every axis.
Winding square_on(const Plane& plane, double reach = tolerance::world_extent);

/// The normal, as long as the area is large.
Vec3 vector_area(Points winding);
inline double area(Points winding) { return length(vector_area(winding)); }
double perimeter(Points winding);

/// The mean of the points.
Vec3 middle(Points points);

inline Box bounds_of(Points points) {
    Box box;
    for (const Vec3& point : points)
        extend(box, point);
    return box;
}

}  // namespace levelc::geometry
