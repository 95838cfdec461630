// From a patch's curves to polygons.
#pragma once

#include "formats/map/document.hpp"

namespace levelc::map {

inline constexpr std::size_t max_patch_polygons = 500'000;  // in one level
inline constexpr std::size_t max_patch_segments = 32;       // along one curve

/// Appends polygons that lie within about `tolerance` of the surface; a flat block stays whole. An outer edge's shape
/// depends on its own control points alone, so two patches that share it meet without a gap.
void tessellate(const Patch& patch, Index material, double tolerance, std::vector<Polygon>& polygons);

/// A place along one direction of a patch.
struct PatchStop {
    std::size_t block = 0;
    double t = 0;
};

struct PatchGrid {
    std::vector<PatchStop> rows{}, columns{};  // along the patch's width, and along its height
    std::vector<Corner> corners{};             // row by row
};

/// The two halves of `tessellate`, for a reader that has more to blend between the control points.
PatchGrid grid_of(const Patch& patch, double tolerance, std::size_t earlier_polygons);
void add_polygons(const Patch& patch, const PatchGrid& grid, Index material, std::vector<Polygon>& polygons);

}  // namespace levelc::map
