#include <levelc/geometry/plane.hpp>

namespace levelc::geometry {
namespace {

/// One that only noise keeps off an axis lies on it exactly. No component is -0.
Vec3 unit_normal(const Vec3& across, double square) {
    const Vec3 size{std::abs(across.x), std::abs(across.y), std::abs(across.z)};
    const double largest = std::max({size.x, size.y, size.z});
    if (size.x + size.y + size.z >= largest * (1 + 1e-12))
        return across / std::sqrt(square) + Vec3{};
    const auto sign = [largest](double part) { return static_cast<double>((part == largest) - (part == -largest)); };
    return {sign(across.x), sign(across.y), sign(across.z)};
}

}  // namespace

std::optional<Plane> plane_through(const std::array<Vec3, 3>& points) {
    const Vec3 a = points[0] - points[1], b = points[2] - points[1];
    const Vec3 across = cross(a, b);
    const double square = dot(across, across);
    constexpr double least = tolerance::collinear_sine * tolerance::collinear_sine;
    if (!std::isfinite(square) || square <= least * dot(a, a) * dot(b, b))
        return std::nullopt;

    const Vec3 normal = unit_normal(across, square);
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
