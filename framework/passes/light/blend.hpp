// How the values at a polygon's corners blend at a point inside it.
#pragma once

#include <levelc/geometry/winding.hpp>
#include <levelc/scene.hpp>

namespace levelc::passes {

/// A weight for each corner, by mean value coordinates (Floater, 2003). They are never negative, sum to 1, and give
/// back any linear function. No renderer blends just so, but this lies between all the ways to cut the polygon up.
inline void blend_weights(geometry::Points outline, const Vec3& point, std::vector<double>& weights) {
    constexpr double softening = 1e-6;  // for a point on a corner or an edge
    weights.assign(outline.size(), 0);
    double sum = 0;
    std::size_t last = outline.size() - 1;
    Vec3 a = outline[last] - point;
    double to_a = length(a) + softening;
    for (std::size_t k = 0; k < outline.size(); last = k++) {
        const Vec3 b = outline[k] - point;
        const double to_b = length(b) + softening;
        const double half_tangent =
            (length(cross(a, b)) + softening) / (std::abs(to_a * to_b + dot(a, b)) + softening * softening);
        const double scale = half_tangent / (to_a * to_b);
        weights[last] += scale * to_b;
        weights[k] += scale * to_a;
        sum += scale * (to_a + to_b);
        a = b;
        to_a = to_b;
    }
    const double scale = 1 / sum;
    for (double& weight : weights)
        weight *= scale;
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
