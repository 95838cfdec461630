#include "framework/passes/mesh/rounding.hpp"

#include "framework/passes/mesh/corners.hpp"

#include <levelc/parallel.hpp>

namespace levelc::passes {

void round_to_grid(std::vector<Polygon>& polygons, double step, unsigned jobs) {
    parallel_for(polygons.size(), jobs, 4096, [&](std::size_t i) {
        for (Corner& corner : polygons[i].corners)
            corner.position = on_grid(corner.position, step);
        drop_repeated_corners(polygons[i]);
    });
    drop_collapsed(polygons);
}

}  // namespace levelc::passes
