// Triangles for convex polygons.
#pragma once

#include <levelc/diagnostics.hpp>
#include <levelc/geometry/winding.hpp>

#include <array>

namespace levelc::geometry {

using Corners = std::array<Index, 3>;

/// Appends well-shaped triangles that use every corner, also those on a straight edge. Any whose area, seen along
/// `normal`, is not above `least_area` is left out, which happens only where the polygon itself is that thin.
void triangulate_convex(Points polygon, const Vec3& normal, double least_area, std::vector<Corners>& triangles);

}  // namespace levelc::geometry
