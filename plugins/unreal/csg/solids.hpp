// Planes, boxes and convex solids, beyond what levelc::geometry has.
#pragma once

#include "plugins/unreal/csg/csg_state.hpp"

#include <optional>

namespace levelc::csg {

/// The unit step along an axis that is nearest to the direction.
Vec3 major_direction(const Vec3& direction);

Plane axial_plane(std::size_t axis, double sign, double coordinate);
inline Plane moved_out(const Plane& plane, double distance) { return {plane.normal, plane.distance + distance}; }

/// Padded, then widened to whole numbers.
Box whole_box(const Box& box, double margin = 0);

/// The height of the highest point.
double reach_above(const Plane& plane, Points points);

/// Whether the polygon is more than a line that is `width` wide.
bool has_width(Points polygon, double width);

/// Facing the other way.
Fragment reversed(Fragment fragment);

/// A point inside.
Vec3 middle_of(const Polyhedron& solid);

/// The space behind the facets' planes, with their tags; their windings are ignored. Nothing if it is open or flat.
std::optional<Polyhedron> enclose(std::span<const Facet> sides, CsgState& state);
void add_box_sides(std::vector<Facet>& sides, const Box& box);

/// Keeps the part of a winding that is inside the solid or at most `margin` outside. Returns whether any is left.
bool keep_inside(Winding& winding, const Polyhedron& solid, double margin);

/// The plane through an edge of a polygon with this normal, facing away from the polygon. It runs along the axis
/// nearest to the normal, so that an edge with whole ends gives a whole anchor. Nothing for a very short edge.
struct EdgePlane {
    Plane plane;
    Anchor anchor;
};
std::optional<EdgePlane> edge_plane(Points polygon, std::size_t edge, const Vec3& normal);

}  // namespace levelc::csg
