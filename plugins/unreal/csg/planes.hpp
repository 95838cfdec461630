// From polygons as an editor left them to fragments on clean, shared planes.
#pragma once

#include "plugins/unreal/csg/csg_state.hpp"

namespace levelc::csg {

/// Removes the noise of 32-bit arithmetic.
Vec3 denoised(const Vec3& point);

bool is_whole(const Vec3& point);

/// Three of the points that span a large triangle.
Anchor widest_triangle(Points points);

/// The plane through the anchor that faces about the given way.
Plane plane_of(const Anchor& anchor, const Vec3& facing);

/// The axial plane that the points nearly lie on, at a whole coordinate if one is near.
std::optional<Plane> nearly_axial(Points points, const Vec3& normal);

/// Appends the polygon; its fan of triangles if it is bent or concave; nothing if it has no area.
void add_fragments(std::vector<Fragment>& fragments, Points polygon, Index paint, CsgState& state);

/// Fragments that span the holes in an open surface.
std::vector<Fragment> caps_of(std::span<const Winding> polygons, CsgState& state);

/// Gives fragments that touch and are nearly coplanar the very same plane, so that no film is left between brushes.
/// Planes through whole points prevail, then those of large fragments.
void weld_planes(std::span<Fragment* const> fragments, CsgState& state);

}  // namespace levelc::csg
