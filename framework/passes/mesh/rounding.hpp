// Putting corners on the output's grid.
#pragma once

#include <levelc/scene.hpp>

namespace levelc::passes {

/// The nearest multiple of `step`.
inline Vec3 on_grid(const Vec3& point, double step) {
    const auto nearest = [step](double value) {
        const double steps = value / step;
        // Faster than std::round, which the processor's baseline has no instruction for.
        return std::abs(steps) < 0x1p52
                   ? static_cast<double>(static_cast<std::int64_t>(steps + std::copysign(0.5, steps))) * step
                   : value;
    };
    return {nearest(point.x), nearest(point.y), nearest(point.z)};
}

/// Rounds every corner, joins neighbours that then coincide, and drops the polygons that collapse.
void round_to_grid(std::vector<Polygon>& polygons, double step, unsigned jobs);

}  // namespace levelc::passes
