// Texture mappings.
#pragma once

#include <levelc/scene.hpp>

namespace levelc::geometry {

inline double texel_at(const TextureAxis& axis, const Vec3& point) {
    return dot(point, axis.direction) / (axis.scale == 0 ? 1 : axis.scale) + axis.offset;
}

inline Vec2 texel_at(const Projection& projection, const Vec3& point) {
    return {texel_at(projection.u, point), texel_at(projection.v, point)};
}

/// The exact Valve form of a Standard Quake face's five numbers.
Projection standard_projection(const Vec3& normal, Vec2 offset = {}, double degrees = 0, Vec2 scale = {1, 1});

/// False when the axes are parallel or see the face edge on, so that the texture would be streaks.
bool is_usable(const Projection& projection, const Vec3& normal);

}  // namespace levelc::geometry
