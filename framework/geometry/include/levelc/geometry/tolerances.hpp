// Every tolerance of the geometry, in map units.
#pragma once

namespace levelc::geometry::tolerance {

/// A point this near a plane lies on it.
constexpr double on_plane = 1e-4;

/// Cuts that must not lose slivers, those of a solid's own planes and of a space partition, keep all above this.
constexpr double fine_cut = 1e-6;

/// Faces that look the same way and are this near each other share a plane.
constexpr double coplanar = 1e-3;

/// Brushes this near each other touch. Editors leave such gaps wherever corners are off the grid.
constexpr double contact = 4e-3;

/// Edges this near each other were meant to meet.
constexpr double seam = 0.012;

/// A point this far from a face is clear of all the noise around it.
constexpr double skin = 0.02;

/// A slot between brushes that is narrower than this is no leak.
constexpr double slot = 0.1;

/// Normals are parallel when the cosine between them is above this.
constexpr double parallel_cosine = 0.9999;

/// Mappings that differ by fewer texels than this are the same.
constexpr double same_texel = 1.0 / 32;

/// A coordinate this near a whole number was meant to be one.
constexpr double whole_number = 1e-6;

/// Three points lie in a line when the sine of their angle is below this.
constexpr double collinear_sine = 1e-8;

/// Unit normals that differ by less on each axis are the same.
constexpr double same_normal = 1e-6;

/// A texture is only streaks when the cosine between its axes' normal and the face's is below this.
constexpr double edge_on_cosine = 1e-4;

/// A ray hits a polygon if it misses by less than this share of the polygon's greatest coordinate.
constexpr double ray_overlap = 1e-12;

/// No brush reaches this far from the origin on any axis; one that seems to is open.
constexpr double world_extent = 1 << 22;

}  // namespace levelc::geometry::tolerance
