// Working with a polygon's corners.
#pragma once

#include <levelc/scene.hpp>

namespace levelc {

/// `a` at `t` = 0, `b` at `t` = 1.
inline Corner corner_between(const Corner& a, const Corner& b, double t) {
    const auto blend = [t](std::uint8_t from, std::uint8_t to) {
        return static_cast<std::uint8_t>(std::lround(from + (to - from) * t));
    };
    return {mix(a.position, b.position, t),
            mix(a.texel, b.texel, t),
            {blend(a.color.red, b.color.red), blend(a.color.green, b.color.green), blend(a.color.blue, b.color.blue),
             blend(a.color.alpha, b.color.alpha)}};
}

/// Joins neighbouring corners that coincide. Fewer than three may be left.
inline void drop_repeated_corners(Polygon& polygon) {
    auto& corners = polygon.corners;
    corners.erase(std::ranges::unique(corners, {}, &Corner::position).begin(), corners.end());
    if (corners.size() > 1 && corners.front().position == corners.back().position)
        corners.pop_back();
}

inline void drop_collapsed(std::vector<Polygon>& polygons) {
    std::erase_if(polygons, [](const Polygon& polygon) { return polygon.corners.size() < 3; });
}

}  // namespace levelc
