// How the values at a polygon's corners blend at a point inside it.
#pragma once

#include "framework/geometry/lanes.hpp"

#include <levelc/geometry/winding.hpp>
#include <levelc/scene.hpp>

#include <functional>

namespace levelc::passes {

/// Eight points, by axis.
using BlendRow = std::array<double, geometry::lane_count>;
using BlendPoints = std::array<BlendRow, 3>;

/// For each point, a weight for each corner, by mean value coordinates (Floater, 2003). They are never negative, sum to
/// 1, and give back any linear function. No renderer blends just so, but this lies between all the ways to cut the
/// polygon up. The result lasts until this thread's next call.
std::span<const double> blend_weights(geometry::Points outline, const BlendPoints& points);

/// Calls `visit(item, weights)` for each item, with the weights at its `position`.
template <class Items, class Position, class Visit>
void each_blend(geometry::Points outline, Items& items, const Position& position, const Visit& visit) {
    for (std::size_t first = 0; first < items.size(); first += geometry::lane_count) {
        const std::size_t count = std::min(geometry::lane_count, items.size() - first);
        BlendPoints points{};
        for (std::size_t i = 0; i < count; ++i) {
            const Vec3& point = std::invoke(position, items[first + i]);
            points[0][i] = point.x;
            points[1][i] = point.y;
            points[2][i] = point.z;
        }
        const std::span<const double> weights = blend_weights(outline, points);
        for (std::size_t i = 0; i < count; ++i)
            visit(items[first + i], weights.subspan(i * outline.size(), outline.size()));
    }
}

inline Vec3 blend_of(std::span<const Vec3> values, std::span<const double> weights) {
    Vec3 sum;
    for (std::size_t k = 0; k < weights.size(); ++k)
        sum += values[k] * weights[k];
    return sum;
}

/// Where each polygon's corners start among those of all, in order; and then their number.
inline std::vector<std::size_t> first_corners_of(std::span<const Polygon> polygons) {
    std::vector<std::size_t> firsts(1);
    for (const Polygon& polygon : polygons)
        firsts.push_back(firsts.back() + polygon.corners.size());
    return firsts;
}

}  // namespace levelc::passes
