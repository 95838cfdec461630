// Arithmetic on colours, which are held as vectors.
#pragma once

#include <levelc/scene.hpp>

namespace levelc {

constexpr Vec3 grey(double level) { return {level, level, level}; }

constexpr Vec3 greater_of(const Vec3& a, const Vec3& b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}
constexpr Vec3 lesser_of(const Vec3& a, const Vec3& b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}
constexpr Vec3 tinted(const Vec3& a, const Vec3& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }

inline Vec3 raised(const Vec3& color, double power) {
    return {std::pow(color.x, power), std::pow(color.y, power), std::pow(color.z, power)};
}

/// From a channel as images store it to one that is proportional to light, both from 0 to 1.
inline double linear_from_srgb(double channel) {
    return channel <= 0.04045 ? channel / 12.92 : std::pow((channel + 0.055) / 1.055, 2.4);
}

/// The size of its largest channel.
inline double peak_of(const Vec3& color) { return std::max({std::abs(color.x), std::abs(color.y), std::abs(color.z)}); }

/// How bright it looks, by ITU-R BT.601.
constexpr double luma_of(const Vec3& color) { return dot(color, {0.299, 0.587, 0.114}); }

/// `color` times a factor for each channel, of which more than 1 counts as 1.
inline Color dimmed(Color color, const Vec3& factor) {
    const auto scaled = [](std::uint8_t own, double by) {
        return static_cast<std::uint8_t>(by > 0 ? std::lround(own * std::min(by, 1.0)) : 0);
    };
    return {scaled(color.red, factor.x), scaled(color.green, factor.y), scaled(color.blue, factor.z), color.alpha};
}

}  // namespace levelc
