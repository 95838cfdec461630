// Fixed sets of evenly spread points and directions, along golden spirals. Every fourth member of a set is an even
// set too, which is how the four phases of a lattice share one out.
#pragma once

#include <levelc/entity.hpp>

#include <vector>

namespace levelc::passes {

/// The unit vector of the `i`th turn by the golden angle.
inline Vec2 golden_turn(std::size_t i) {
    const double angle = radians(137.50776 * static_cast<double>(i));
    return {std::cos(angle), std::sin(angle)};
}

/// The middle of the `i`th of `count` equal parts of the way from 0 to 1.
inline double middle_of_part(std::size_t i, std::size_t count) {
    return (static_cast<double>(i) + 0.5) / static_cast<double>(count);
}

/// Of radius 1.
inline std::vector<Vec2> spread_over_disc(std::size_t count) {
    std::vector<Vec2> points(count);
    for (std::size_t i = 0; i < count; ++i)
        points[i] = golden_turn(i) * std::sqrt(middle_of_part(i, count));
    return points;
}

/// Unit vectors in equal steps of the angle from +Z, between two angles in degrees. They crowd towards +Z, as the rays
/// of Quake's light compilers do.
inline std::vector<Vec3> spread_by_angle(std::size_t count, double from, double to) {
    std::vector<Vec3> directions(count);
    for (std::size_t i = 0; i < count; ++i) {
        const double angle = radians(std::lerp(from, to, middle_of_part(i, count)));
        const Vec2 level = golden_turn(i) * std::sin(angle);
        directions[i] = {level.x, level.y, std::cos(angle)};
    }
    return directions;
}

inline std::vector<Vec3> spread_over_sphere(std::size_t count) {
    std::vector<Vec3> directions(count);
    for (std::size_t i = 0; i < count; ++i) {
        const double z = 1 - 2 * middle_of_part(i, count);
        const Vec2 level = golden_turn(i) * std::sqrt(1 - z * z);
        directions[i] = {level.x, level.y, z};
    }
    return directions;
}

}  // namespace levelc::passes
