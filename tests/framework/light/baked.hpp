// Baking a map, and reading the result as a renderer would.
#pragma once

#include "tests/framework/cells/levels.hpp"

namespace levelc::test {

inline Scene baked(const std::string& map_text, FakeContext& context) {
    return prepared(map_text, {.triangles = true, .light = true}, context);
}

/// Out of 255, blended across the triangle with this normal that holds the point. -1 if there is none.
inline Vec3 color_at(const Scene& scene, const Vec3& point, const Vec3& normal = {0, 0, 1}) {
    for (const Triangle& triangle : scene.mesh.triangles) {
        const Polygon& polygon = scene.mesh.polygons[triangle.polygon];
        if (dot(polygon.normal, normal) < 0.999 || std::abs(dot(polygon.corners[0].position - point, normal)) > 0.01)
            continue;
        const auto corner = [&](std::size_t k) { return polygon.corners[triangle.corners[k % 3]]; };
        Vec3 sum;
        double whole = 0, least = 0;
        for (std::size_t k = 0; k < 3; ++k) {
            const double share = dot(cross(corner(k + 1).position - point, corner(k + 2).position - point), normal);
            const Color color = corner(k).color;
            sum += Vec3{1.0 * color.red, 1.0 * color.green, 1.0 * color.blue} * share;
            whole += share;
            least = std::min(least, share);
        }
        if (least > -1e-9)
            return sum / whole;
    }
    return {-1, -1, -1};
}

}  // namespace levelc::test
