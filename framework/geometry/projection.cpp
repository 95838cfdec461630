#include <levelc/geometry/plane.hpp>
#include <levelc/geometry/projection.hpp>

#include <numbers>

namespace levelc::geometry {
namespace {

// Cosine and sine, exact at right angles.
Vec2 unit_circle(double degrees) {
    const double turn = std::fmod(std::fmod(degrees, 360) + 360, 360);
    if (turn == 0 || turn == 180)
        return {turn == 0 ? 1.0 : -1.0, 0};
    if (turn == 90 || turn == 270)
        return {0, turn == 90 ? 1.0 : -1.0};
    const double radians = turn * std::numbers::pi / 180;
    return {std::cos(radians), std::sin(radians)};
}

}  // namespace

Projection standard_projection(const Vec3& normal, Vec2 offset, double degrees, Vec2 scale) {
    const std::size_t axis = major_axis(normal);
    const Vec3 u = axis == 0 ? Vec3{0, 1, 0} : Vec3{1, 0, 0};
    const Vec3 v = axis == 2 ? Vec3{0, -1, 0} : Vec3{0, 0, -1};
    const auto [cosine, sine] = degrees == 0 ? Vec2{1, 0} : unit_circle(degrees);
    // Adding zero turns -0 into 0.
    return {.u = {u * cosine - v * sine + Vec3{}, offset.x, scale.x == 0 ? 1 : scale.x},
            .v = {u * sine + v * cosine + Vec3{}, offset.y, scale.y == 0 ? 1 : scale.y},
            .rotation = degrees};
}

bool is_usable(const Projection& projection, const Vec3& normal) {
    const Vec3 across = cross(projection.u.direction, projection.v.direction);
    const double facing = dot(across, normal);
    return facing != 0 &&
           facing * facing >= tolerance::edge_on_cosine * tolerance::edge_on_cosine * dot(across, across);
}

}  // namespace levelc::geometry
