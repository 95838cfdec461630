// Where each polygon's texels lie in the level, and in the lightmaps.
//
// The texels of a plane stand on one grid, whatever polygon they belong to, and a chart reaches to the first texels
// beyond its polygon. So two neighbours have the same texels along their common edge, and filtering shows no seam:
//
//      +   +   +   +   +
//        +-------+---+         Both charts have the middle column.
//      + | +   + | + | +
//        +-------+---+
//      +   +   +   +   +
#pragma once

#include "framework/passes/light/lattice.hpp"

namespace levelc::passes {

struct Chart {
    Vec3 origin{};                        // the middle of its first texel
    Vec3 right{}, down{};                 // from one texel to the next
    std::uint32_t width = 0, height = 0;  // 0 for a polygon that takes no light
    Index lightmap = 0;
    std::uint32_t left = 0, top = 0;  // of its place in the lightmap
};

inline Vec3 texel_position(const Chart& chart, std::size_t column, std::size_t row) {
    return chart.origin + chart.right * static_cast<double>(column) + chart.down * static_cast<double>(row);
}

/// Where a point of the chart's plane is in the lightmap.
Vec2 texel_of(const Chart& chart, const Vec3& point);

/// Covers the part of a polygon that shows. What runs on inside walls maps to texels outside the chart, which does no
/// harm, since nobody sees it. The texels are further apart than `spacing` if a side would be longer than `longest`.
Chart chart_of(const Polygon& polygon, const Walls& walls, double spacing, std::uint32_t longest);

/// Gives each chart its place, and returns the sizes of the lightmaps: powers of two, none longer than `side`.
std::vector<ImageSize> pack_charts(std::span<Chart> charts, std::uint32_t side);

}  // namespace levelc::passes
