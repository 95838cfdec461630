// A node's rotation, in glTF's space, where Y is up.
#pragma once

#include <levelc/entity.hpp>

#include <utility>

namespace levelc::gltf {

struct Quaternion {
    Vec3 vector{};
    double scalar = 1;

    friend bool operator==(const Quaternion&, const Quaternion&) = default;
};

/// `b`, then `a`.
Quaternion operator*(const Quaternion& a, const Quaternion& b);

/// Takes +X to where the entity faces.
Quaternion facing(const Angles& angles);

/// Takes -Z, along which glTF's lights shine, to `beam`.
Quaternion aiming(const Vec3& beam);

/// Of PlacedModel::axes, which are at right angles to each other. A mirror gives a negative scale along X.
std::pair<Quaternion, Vec3> rotation_and_scale(std::array<Vec3, 3> axes, UpAxis up);

}  // namespace levelc::gltf
