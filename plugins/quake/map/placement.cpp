#include "plugins/quake/map/placement.hpp"

#include "formats/map/projection.hpp"

#include <levelc/entity.hpp>

namespace levelc::map {
namespace {

/// Turns the components `from` and `to` as x and y turn about z.
void turn(Vec3& vector, std::size_t from, std::size_t to, double degrees) {
    const auto [cosine, sine] = cosine_and_sine(degrees);
    const double a = vector[from], b = vector[to];
    vector[from] = a * cosine - b * sine;
    vector[to] = a * sine + b * cosine;
}

Vec3 rotated(const Vec3& v, const Placement& placement) {
    return placement.axes[0] * v.x + placement.axes[1] * v.y + placement.axes[2] * v.z;
}

Vec3 placed_point(const Vec3& point, const Placement& placement) {
    const Vec3& scale = placement.scale;
    return rotated({point.x * scale.x, point.y * scale.y, point.z * scale.z}, placement) + placement.origin;
}

/// Normals and texture axes shrink where points spread.
Vec3 placed_gradient(const Vec3& gradient, const Placement& placement) {
    const Vec3& scale = placement.scale;
    return rotated({gradient.x / scale.x, gradient.y / scale.y, gradient.z / scale.z}, placement);
}

bool mirrors(const Placement& placement) { return placement.scale.x * placement.scale.y * placement.scale.z < 0; }

}  // namespace

Placement placement_of(const Entity& entity, Diagnostics& diagnostics) {
    const auto check = [&](std::string_view key, bool understood, std::string_view wanted) {
        const Property* property = find_property(entity, key);
        if (!understood && property != nullptr && !trimmed(property->value).empty())
            diagnostics.warn(property->origin, "bad-placement",
                             concat(key, " must be ", wanted, ", but is ", excerpt(property->value), "; ignored"));
    };
    Placement placement;

    std::optional<Vec3> scale = vector_of(entity, "_external_map_scale");
    if (const auto uniform = number_of(entity, "_external_map_scale"))
        scale = {*uniform, *uniform, *uniform};
    const bool scale_usable = scale && scale->x * scale->y * scale->z != 0;
    check("_external_map_scale", scale_usable, "one or three numbers other than 0");
    if (scale_usable)
        placement.scale = *scale;

    const auto angles = vector_of(entity, "_external_map_angles");
    const auto yaw_alone = number_of(entity, "_external_map_angle");
    check("_external_map_angles", angles.has_value(), "three numbers");
    check("_external_map_angle", yaw_alone.has_value(), "a number");
    // Editors may save the default "0 0 0" beside the key that the mapper did set.
    const auto [pitch, yaw, roll] = angles && *angles != Vec3{} ? *angles : Vec3{0, yaw_alone.value_or(0), 0};
    for (Vec3& axis : placement.axes) {
        turn(axis, 1, 2, roll);
        turn(axis, 2, 0, pitch);
        turn(axis, 0, 1, yaw);
    }

    const auto origin = vector_of(entity, "origin");
    check("origin", origin.has_value(), "three numbers");
    placement.origin = origin.value_or(Vec3{});
    return placement;
}

void place(BrushFace& face, const Placement& placement) {
    for (Vec3& point : face.points)
        point = placed_point(point, placement);
    if (mirrors(placement))
        std::swap(face.points[0], face.points[2]);
    for (TextureAxis* axis : {&face.projection.u, &face.projection.v}) {
        axis->direction = placed_gradient(axis->direction, placement);
        axis->offset -= dot(placement.origin, axis->direction) / (axis->scale == 0 ? 1 : axis->scale);
    }
}

void place(Polygon& polygon, const Placement& placement) {
    for (Corner& corner : polygon.corners)
        corner.position = placed_point(corner.position, placement);
    if (mirrors(placement))
        std::ranges::reverse(polygon.corners);
    polygon.normal = normalized(placed_gradient(polygon.normal, placement));
}

}  // namespace levelc::map
