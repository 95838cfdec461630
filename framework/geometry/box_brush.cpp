#include <levelc/geometry/box_brush.hpp>
#include <levelc/geometry/projection.hpp>

namespace levelc::geometry {

Brush box_brush(const Box& box, Index material, SourcePos origin) {
    constexpr std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    Brush brush{.origin = origin};
    for (std::size_t i = 0; i < axes.size(); ++i) {
        const Vec3 a = axes[(i + 1) % 3], b = axes[(i + 2) % 3];
        const Projection projection = standard_projection(axes[i]);
        for (const auto& points :
             {std::array{box.min, box.min + a, box.min + b}, std::array{box.max, box.max + b, box.max + a}})
            brush.faces.push_back({.points = points, .projection = projection, .material = material, .origin = origin});
    }
    return brush;
}

}  // namespace levelc::geometry
