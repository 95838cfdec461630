// Making and comparing planes.
#pragma once

#include <levelc/geometry/tolerances.hpp>
#include <levelc/vec.hpp>

#include <array>
#include <optional>

namespace levelc::geometry {

/// The plane of a brush face, whose points run clockwise seen from the front. Nothing if they lie in a line.
std::optional<Plane> plane_through(const std::array<Vec3, 3>& points);

/// The axis of the largest absolute component. Z wins a tie, then X.
inline std::size_t major_axis(const Vec3& direction) {
    const double x = std::abs(direction.x), y = std::abs(direction.y), z = std::abs(direction.z);
    if (z >= x && z >= y)
        return 2;
    return x >= y ? 0 : 1;
}

inline bool is_axial(const Vec3& normal) {
    return std::abs(normal.x) == 1 || std::abs(normal.y) == 1 || std::abs(normal.z) == 1;
}

inline bool same_plane(const Plane& a, const Plane& b) {
    const Vec3 tilt = a.normal - b.normal;
    return std::abs(a.distance - b.distance) < tolerance::on_plane && std::abs(tilt.x) < tolerance::same_normal &&
           std::abs(tilt.y) < tolerance::same_normal && std::abs(tilt.z) < tolerance::same_normal;
}

/// Two unit directions at right angles, with `cross(right, up) == normal`.
struct Basis {
    Vec3 right{}, up{};
};
Basis basis_of(const Vec3& normal);

}  // namespace levelc::geometry
