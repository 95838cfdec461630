#include <levelc/geometry/plane.hpp>

namespace levelc::geometry {

std::optional<Plane> plane_through(const std::array<Vec3, 3>& points) {
    const Vec3 a = points[0] - points[1], b = points[2] - points[1];
    const Vec3 across = cross(a, b);
    const double square = dot(across, across);
    constexpr double least = tolerance::collinear_sine * tolerance::collinear_sine;
    if (!std::isfinite(square) || square <= least * dot(a, a) * dot(b, b))
        return std::nullopt;

    Vec3 normal = across / std::sqrt(square);
    if (is_axial(normal) && std::abs(normal.x) + std::abs(normal.y) + std::abs(normal.z) < 1 + 1e-12)
        normal = {std::trunc(normal.x), std::trunc(normal.y), std::trunc(normal.z)};
    normal += Vec3{};  // turns -0 into 0
    const double distance = dot(normal, points[1]);
    if (!std::isfinite(distance) || !is_finite(normal))
        return std::nullopt;
    return Plane{normal, distance};
}

Basis basis_of(const Vec3& normal) {
    const Vec3 roughly_up = major_axis(normal) == 2 ? Vec3{0, 1, 0} : Vec3{0, 0, 1};
    const Vec3 right = normalized(cross(roughly_up, normal));
    return {right, cross(normal, right)};
}

}  // namespace levelc::geometry
