// Each dialect's way of placing a texture, to and from Valve 220's, which can express them all.
#pragma once

#include <levelc/scene.hpp>

#include <array>

namespace levelc::map {

using FacePoints = std::array<Vec3, 3>;

/// Points out of the brush. It is not normalised, so that ties between its components stay exact.
constexpr Vec3 outward(const FacePoints& points) { return cross(points[0] - points[1], points[2] - points[1]); }

/// Exact at right angles.
Vec2 cosine_and_sine(double degrees);

/// The axis along which a texel grows by `gradient` per unit. As editors like it, its direction has length 1.
TextureAxis axis_from_gradient(const Vec3& gradient, double offset);

/// The five numbers of a Standard face.
struct StandardMapping {
    Vec2 offset{};
    double rotation = 0;
    Vec2 scale{1, 1};
};

/// The rows of a brush primitive's matrix.
using PrimitiveMatrix = std::array<Vec3, 2>;

Projection from_standard(const FacePoints& points, const StandardMapping& mapping);
Projection from_primitive(const FacePoints& points, const PrimitiveMatrix& matrix);
/// QuArK's `//TX1`, or with `swapped` its `//TX2`.
Projection from_quark(const FacePoints& points, bool swapped);

/// Whether the axes are finite and span the face. Editors may discard a brush whose axes do not.
bool is_usable(const Projection& projection, const FacePoints& points);

struct StandardFit {
    StandardMapping mapping{};
    bool exact = true;  // false where the face is sheared: then only `u` holds everywhere, and `v` at the anchor
};

/// The Standard numbers that put the same texels on the face. The projection must be usable and in texels.
StandardFit to_standard(const Projection& projection, const FacePoints& points, const Vec3& anchor);

}  // namespace levelc::map
