#include "plugins/models/gltf/rotations.hpp"

namespace levelc::gltf {
namespace {

/// From a rotation's columns. Each of the four parts can be had from the diagonal; the largest is, so that the others
/// are not divided by something near zero (Shepperd, 1978).
Quaternion quaternion_of(const std::array<Vec3, 3>& m) {
    const Vec3 skew{m[1].z - m[2].y, m[2].x - m[0].z, m[0].y - m[1].x};
    if (const double trace = m[0].x + m[1].y + m[2].z; trace > 0) {
        const double scalar = std::sqrt(1 + trace) / 2;
        return {skew / (4 * scalar), scalar};
    }
    const std::size_t i = m[0].x >= m[1].y && m[0].x >= m[2].z ? 0 : m[1].y >= m[2].z ? 1 : 2;
    const std::size_t j = (i + 1) % 3, k = (i + 2) % 3;
    Vec3 vector;
    vector[i] = std::sqrt(1 + m[i][i] - m[j][j] - m[k][k]) / 2;
    vector[j] = (m[i][j] + m[j][i]) / (4 * vector[i]);
    vector[k] = (m[i][k] + m[k][i]) / (4 * vector[i]);
    return {vector, skew[i] / (4 * vector[i])};
}

/// The axis has length 1, and the angle is in radians.
Quaternion turn_about(const Vec3& axis, double angle) { return {axis * std::sin(angle / 2), std::cos(angle / 2)}; }

}  // namespace

Quaternion operator*(const Quaternion& a, const Quaternion& b) {
    return {b.vector * a.scalar + a.vector * b.scalar + cross(a.vector, b.vector),
            a.scalar * b.scalar - dot(a.vector, b.vector)};
}

Quaternion facing(const Angles& angles) {
    const auto turn = [](const Vec3& axis, double degrees) {
        return turn_about(axis, radians(std::fmod(degrees, 360)));
    };
    return turn({0, 1, 0}, angles.yaw) * turn({0, 0, -1}, angles.pitch) * turn({1, 0, 0}, angles.roll);
}

Quaternion aiming(const Vec3& beam) {
    return turn_about({0, 1, 0}, std::atan2(-beam.x, -beam.z)) *
           turn_about({1, 0, 0}, std::asin(std::clamp(beam.y, -1.0, 1.0)));
}

std::pair<Quaternion, Vec3> rotation_and_scale(std::array<Vec3, 3> axes, UpAxis up) {
    if (up == UpAxis::z)  // the model is turned too, so its second axis is now its old third
        axes = {with_up(axes[0], UpAxis::y), with_up(axes[2], UpAxis::y), -with_up(axes[1], UpAxis::y)};
    Vec3 scale{length(axes[0]), length(axes[1]), length(axes[2])};
    if (dot(cross(axes[0], axes[1]), axes[2]) < 0)
        scale.x = -scale.x;
    const Quaternion rotation = quaternion_of({axes[0] / scale.x, axes[1] / scale.y, axes[2] / scale.z});
    const auto tidy = [](double factor) { return std::round(factor * 1e12) / 1e12; };  // so that 1 is 1
    return {rotation, {tidy(scale.x), tidy(scale.y), tidy(scale.z)}};
}

}  // namespace levelc::gltf
