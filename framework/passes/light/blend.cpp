#include "framework/passes/light/blend.hpp"

#include "framework/geometry/scratch.hpp"

namespace levelc::passes {
namespace {

/// Fills in a row for each corner, which is still to be multiplied by the row that it returns.
template <class Cpu>
BlendRow raw_weights(geometry::Points outline, const BlendPoints& points, std::span<BlendRow> rows) {
    using Numbers = geometry::Doubles<Cpu>;
    constexpr double softening = 1e-6;  // for a point on a corner or an edge
    struct Spoke {
        Numbers x, y, z, length;
    };
    const auto spoke_to = [&](const Vec3& corner) {
        const Numbers x = corner.x - Numbers::from(points[0].data()), y = corner.y - Numbers::from(points[1].data()),
                      z = corner.z - Numbers::from(points[2].data());
        return Spoke{x, y, z, square_root(x * x + y * y + z * z) + softening};
    };
    Numbers sum = 0;
    Spoke a = spoke_to(outline.back());
    for (std::size_t k = 0, last = outline.size() - 1; k < outline.size(); last = k++) {
        const Spoke b = spoke_to(outline[k]);
        const Numbers x = a.y * b.z - a.z * b.y, y = a.z * b.x - a.x * b.z, z = a.x * b.y - a.y * b.x;
        const Numbers lengths = a.length * b.length, opening = lengths + (a.x * b.x + a.y * b.y + a.z * b.z);
        // The tangent of half the angle between the spokes, over their lengths.
        const Numbers scale = (square_root(x * x + y * y + z * z) + softening) /
                              ((greatest(opening, 0.0 - opening) + softening * softening) * lengths);
        (Numbers::from(rows[last].data()) + scale * b.length).store(rows[last].data());
        (Numbers::from(rows[k].data()) + scale * a.length).store(rows[k].data());
        sum = sum + scale * (a.length + b.length);
        a = b;
    }
    BlendRow scales;
    (1.0 / sum).store(scales.data());
    return scales;
}

}  // namespace

std::span<const double> blend_weights(geometry::Points outline, const BlendPoints& points) {
    thread_local auto& rows = geometry::scratch<std::vector<BlendRow>>();
    thread_local auto& weights = geometry::scratch<std::vector<double>>();
    rows.assign(outline.size(), {});
    const BlendRow scales = geometry::with_widest_registers(
        [&, all = std::span(rows)]<class Cpu>(Cpu) { return raw_weights<Cpu>(outline, points, all); });
    weights.resize(geometry::lane_count * outline.size());
    for (std::size_t k = 0; k < outline.size(); ++k)
        for (std::size_t i = 0; i < geometry::lane_count; ++i)
            weights[i * outline.size() + k] = rows[k][i] * scales[i];
    return weights;
}

}  // namespace levelc::passes
