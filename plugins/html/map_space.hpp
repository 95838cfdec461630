// The page speaks the editor's coordinates, whatever the profile's transform is.
#pragma once

#include <levelc/scene.hpp>

namespace levelc::html {

constexpr Vec3 map_direction(const Vec3& v, const Scene& scene) {
    return scene.up == UpAxis::y ? Vec3{v.x, -v.z, v.y} + Vec3{} : v;  // the sum has no -0
}

constexpr Vec3 map_point(const Vec3& point, const Scene& scene) { return map_direction(point, scene) / scene.scale; }

}  // namespace levelc::html
