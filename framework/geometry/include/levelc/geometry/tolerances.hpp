// Every tolerance of the geometry, in map units.
#pragma once

namespace levelc::geometry::tolerance {

/// A point this near a plane lies on it.
constexpr double on_plane = 1e-4;

/// A coordinate this near a whole number was meant to be one.
constexpr double whole_number = 1e-6;

/// Three points lie in a line when the sine of their angle is below this.
constexpr double collinear_sine = 1e-8;

/// Unit normals that differ by less on each axis are the same.
constexpr double same_normal = 1e-6;

/// A texture is only streaks when the cosine between its axes' normal and the face's is below this.
constexpr double edge_on_cosine = 1e-4;

/// A ray hits a triangle if it misses by less than this share of the triangle's size.
constexpr double ray_overlap = 1e-9;

/// No brush reaches this far from the origin on any axis; one that seems to is open.
constexpr double world_extent = 1 << 22;

}  // namespace levelc::geometry::tolerance
