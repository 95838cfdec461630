// A polygon's bare shape.
#pragma once

#include <levelc/geometry/winding.hpp>
#include <levelc/scene.hpp>

namespace levelc::passes {

inline geometry::Winding outline_of(const Polygon& polygon) {
    geometry::Winding outline(polygon.corners.size());
    std::ranges::transform(polygon.corners, outline.begin(), &Corner::position);
    return outline;
}

}  // namespace levelc::passes
