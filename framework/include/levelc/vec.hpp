// Vectors, planes and boxes, in doubles.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>

namespace levelc {

struct Vec2 {
    double x = 0, y = 0;

    friend constexpr bool operator==(const Vec2&, const Vec2&) = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator*(Vec2 a, double factor) { return {a.x * factor, a.y * factor}; }
constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
/// Positive when `b` lies counter-clockwise of `a`.
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline double length(Vec2 a) { return std::sqrt(dot(a, a)); }

struct Vec3 {
    double x = 0, y = 0, z = 0;

    constexpr double operator[](std::size_t axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
    constexpr double& operator[](std::size_t axis) { return axis == 0 ? x : axis == 1 ? y : z; }
    friend constexpr bool operator==(const Vec3&, const Vec3&) = default;
};

constexpr Vec3 operator+(const Vec3& a, const Vec3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(const Vec3& a, const Vec3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator-(const Vec3& a) { return {-a.x, -a.y, -a.z}; }
constexpr Vec3 operator*(const Vec3& a, double factor) { return {a.x * factor, a.y * factor, a.z * factor}; }
constexpr Vec3 operator/(const Vec3& a, double divisor) { return {a.x / divisor, a.y / divisor, a.z / divisor}; }
constexpr Vec3& operator+=(Vec3& a, const Vec3& b) { return a = a + b; }
constexpr double dot(const Vec3& a, const Vec3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(const Vec3& a, const Vec3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length(const Vec3& a) { return std::sqrt(dot(a, a)); }
inline bool is_finite(const Vec3& a) { return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z); }

/// The zero vector stays zero.
inline Vec3 normalized(const Vec3& a) {
    const double size = length(a);
    return size > 0 ? a / size : a;
}

/// `a` at `t` = 0, `b` at `t` = 1.
template <class Vector>
constexpr Vector mix(const Vector& a, const Vector& b, double t) {
    return a + (b - a) * t;
}

/// The points where `dot(normal, point) == distance`. The normal has length 1 and points to the front.
struct Plane {
    Vec3 normal{};
    double distance = 0;

    friend constexpr bool operator==(const Plane&, const Plane&) = default;
};

/// Positive in front of the plane.
constexpr double height_above(const Plane& plane, const Vec3& point) {
    return dot(plane.normal, point) - plane.distance;
}
constexpr Plane flipped(const Plane& plane) { return {-plane.normal, -plane.distance}; }

/// An axis-aligned box. It starts empty.
struct Box {
    static constexpr double far = std::numeric_limits<double>::infinity();
    Vec3 min{far, far, far}, max{-far, -far, -far};

    friend constexpr bool operator==(const Box&, const Box&) = default;
};

constexpr bool is_empty(const Box& box) { return box.min.x > box.max.x; }
constexpr Vec3 centre(const Box& box) { return (box.min + box.max) * 0.5; }

constexpr void extend(Box& box, const Box& other) {
    box.min = {std::min(box.min.x, other.min.x), std::min(box.min.y, other.min.y), std::min(box.min.z, other.min.z)};
    box.max = {std::max(box.max.x, other.max.x), std::max(box.max.y, other.max.y), std::max(box.max.z, other.max.z)};
}
constexpr void extend(Box& box, const Vec3& point) { extend(box, Box{point, point}); }

constexpr Box padded(const Box& box, double margin) {
    return {box.min - Vec3{margin, margin, margin}, box.max + Vec3{margin, margin, margin}};
}

/// Boxes that only touch count as overlapping.
constexpr bool overlap(const Box& a, const Box& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y && a.min.z <= b.max.z &&
           b.min.z <= a.max.z;
}
constexpr bool contains(const Box& box, const Vec3& point) { return overlap(box, {point, point}); }

}  // namespace levelc
