// From polygons as an editor left them to patches on clean, shared planes.
#pragma once

#include "plugins/unreal_csg/workshop.hpp"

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
void add_patches(std::vector<Patch>& patches, Points polygon, Index paint, Workshop& workshop);

/// Patches that span the holes in an open surface.
std::vector<Patch> caps_of(std::span<const Winding> polygons, Workshop& workshop);

/// Gives patches that touch and are nearly coplanar the very same plane, so that no film is left between brushes.
/// Planes through whole points prevail, then those of large patches.
void weld_planes(std::span<Patch* const> patches, Workshop& workshop);

}  // namespace levelc::csg
