#include "formats/map/projection.hpp"

#include <levelc/entity.hpp>

#include <cmath>

namespace levelc::map {
namespace {

constexpr double least_facing = 1e-4;     // cosine between u x v and the normal, as in qbsp
constexpr double primitive_zero = 1e-6;   // a smaller component of a unit normal counts as 0, as in Radiant
constexpr double invisible_shear = 2e-5;  // texels per texel: what axes saved with six digits can be off by

/// The axes of the Standard projection, and the world axis that it looks along.
struct BaseAxes {
    Vec3 u, v;
    std::size_t along;
};

BaseAxes base_axes(const Vec3& normal) {
    const double x = std::abs(normal.x), y = std::abs(normal.y), z = std::abs(normal.z);
    if (z >= x && z >= y)
        return {{1, 0, 0}, {0, -1, 0}, 2};
    return x >= y ? BaseAxes{{0, 1, 0}, {0, 0, -1}, 0} : BaseAxes{{1, 0, 0}, {0, 0, -1}, 1};
}

double scale_of(const TextureAxis& axis) { return axis.scale == 0 ? 1 : axis.scale; }

/// A texel on a face, as a function of the two base coordinates.
struct FlatAxis {
    Vec2 gradient;
    double offset;
};

FlatAxis flattened(const TextureAxis& axis, const FacePoints& points) {
    const Vec3 normal = outward(points), gradient = axis.direction / scale_of(axis);
    const BaseAxes base = base_axes(normal);
    const double slope = normal[base.along] != 0 ? gradient[base.along] / normal[base.along] : 0;
    const Vec3 flat = gradient - normal * slope;
    return {{dot(flat, base.u), dot(flat, base.v)}, axis.offset + slope * dot(normal, points[0])};
}

/// Drops the noise of arithmetic from a number that was meant to be round.
double tidied(double value) {
    const double round = std::round(value * 1e6) / 1e6;
    return std::abs(round - value) <= 1e-11 * std::max(1.0, std::abs(value)) && round != 0 ? round : value;
}

double tidied_near_zero(double value) { return std::abs(value) < 1e-9 ? 0 : tidied(value); }

}  // namespace

TextureAxis axis_from_gradient(const Vec3& gradient, double offset) {
    const double size = length(gradient);
    return size > 0 ? TextureAxis{gradient / size, offset, 1 / size} : TextureAxis{{}, offset, 1};
}

Vec2 cosine_and_sine(double degrees) {
    constexpr std::array<Vec2, 4> right_angles = {{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    const double angle = degrees == 0 ? 0 : std::fmod(degrees, 360), quarters = angle / 90;
    if (quarters == std::floor(quarters))
        return right_angles[static_cast<std::size_t>(quarters + 4) % 4];
    return {std::cos(radians(angle)), std::sin(radians(angle))};
}

Projection from_standard(const FacePoints& points, const StandardMapping& mapping) {
    const BaseAxes base = base_axes(outward(points));
    const auto [cosine, sine] = cosine_and_sine(mapping.rotation);
    return {.u = {base.u * cosine - base.v * sine, mapping.offset.x, mapping.scale.x},
            .v = {base.u * sine + base.v * cosine, mapping.offset.y, mapping.scale.y},
            .rotation = mapping.rotation};
}

Projection from_primitive(const FacePoints& points, const PrimitiveMatrix& matrix) {
    Vec3 n = normalized(outward(points));
    for (std::size_t axis = 0; axis < 3; ++axis)
        if (std::abs(n[axis]) < primitive_zero)
            n[axis] = 0;
    const double h = length(Vec2{n.x, n.y});
    const Vec3 s = h > 0 ? Vec3{-n.y / h, n.x / h, 0} : Vec3{0, 1, 0};
    const Vec3 t = h > 0 ? Vec3{n.z * n.x / h, n.z * n.y / h, -h} : Vec3{n.z, 0, 0};
    const auto axis = [&](const Vec3& row) { return axis_from_gradient(s * row.x + t * row.y, row.z); };
    return {.u = axis(matrix[0]), .v = axis(matrix[1]), .in_repeats = true};
}

Projection from_quark(const FacePoints& points, bool swapped) {
    constexpr double texels_between_points = 128;
    const Vec3 a = (points[swapped ? 1 : 2] - points[0]) / texels_between_points;
    const Vec3 b = (points[swapped ? 2 : 1] - points[0]) / texels_between_points;
    const Vec3 n = cross(a, b);
    if (dot(n, n) == 0)
        return from_standard(points, {});
    // The dual basis of (a, -b) in the face's plane.
    const Vec3 u = cross(b, n) / dot(n, n), v = cross(a, n) / dot(n, n);
    return {.u = axis_from_gradient(u, -dot(u, points[0])), .v = axis_from_gradient(v, -dot(v, points[0]))};
}

bool is_usable(const Projection& projection, const FacePoints& points) {
    const auto finite = [](const TextureAxis& axis) {
        return is_finite(axis.direction / scale_of(axis)) && std::isfinite(axis.offset) && std::isfinite(axis.scale);
    };
    const Vec3 across = normalized(cross(projection.u.direction, projection.v.direction));
    const Vec3 normal = normalized(outward(points));
    const double facing = length(normal) > 0 ? std::abs(dot(across, normal)) : length(across);
    return finite(projection.u) && finite(projection.v) && std::isfinite(projection.rotation) && facing >= least_facing;
}

StandardFit to_standard(const Projection& projection, const FacePoints& points, const Vec3& anchor) {
    const StandardMapping as_written{{projection.u.offset, projection.v.offset},
                                     projection.rotation,
                                     {scale_of(projection.u), scale_of(projection.v)}};
    const Projection same = from_standard(points, as_written);
    if (same.u.direction == projection.u.direction && same.v.direction == projection.v.direction)
        return {as_written};

    // Standard's gradients are (cos, -sin) / scale.x and (sin, cos) / scale.y: perpendicular, whatever the numbers.
    const FlatAxis u = flattened(projection.u, points), v = flattened(projection.v, points);
    const double side = u.gradient.x < 0 && cross(u.gradient, v.gradient) < 0 ? -1 : 1;  // a mirror, not a half turn
    const Vec2 across = u.gradient * (side / length(u.gradient)), down{-across.y, across.x};
    const double shear = dot(v.gradient, across);
    const BaseAxes base = base_axes(outward(points));
    const double shift = shear * dot(across, {dot(anchor, base.u), dot(anchor, base.v)});
    return {.mapping = {.offset = {tidied_near_zero(u.offset), tidied_near_zero(v.offset + shift)},
                        .rotation = tidied_near_zero(std::atan2(-across.y, across.x) / radians(1)),
                        .scale = {tidied(side / length(u.gradient)), tidied(1 / dot(v.gradient, down))}},
            .exact = std::abs(shear) <= invisible_shear * length(v.gradient)};
}

}  // namespace levelc::map
