#include "framework/passes/rounding.hpp"

#include <levelc/parallel.hpp>

namespace levelc::passes {

void drop_repeated_corners(Polygon& polygon) {
    auto& corners = polygon.corners;
    corners.erase(std::ranges::unique(corners, {}, &Corner::position).begin(), corners.end());
    if (corners.size() > 1 && corners.front().position == corners.back().position)
        corners.pop_back();
}

void round_to_grid(std::vector<Polygon>& polygons, double step, unsigned jobs) {
    parallel_for(polygons.size(), jobs, 8192, [&](std::size_t i) {
        for (Corner& corner : polygons[i].corners)
            corner.position = on_grid(corner.position, step);
        drop_repeated_corners(polygons[i]);
    });
    std::erase_if(polygons, [](const Polygon& polygon) { return polygon.corners.size() < 3; });
}

}  // namespace levelc::passes
