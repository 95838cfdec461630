#include "formats/unreal/placement.hpp"

#include <levelc/text.hpp>

#include <numbers>

namespace levelc::unreal {
namespace {

/// The images of the three axes.
using Matrix = std::array<Vec3, 3>;

Vec3 times(const Matrix& m, const Vec3& v) { return m[0] * v.x + m[1] * v.y + m[2] * v.z; }
Matrix times(const Matrix& a, const Matrix& b) { return {times(a, b[0]), times(a, b[1]), times(a, b[2])}; }

/// Cosine and sine as the engine's table has them: 16,384 steps to a turn, and exact at the quarters.
Vec2 turn(double angle) {
    constexpr double quarter = 4096;
    const double step = std::fmod(std::floor(angle / 4), 4 * quarter);
    const double radians = step * (std::numbers::pi / (2 * quarter));
    const Vec2 result{std::cos(radians), std::sin(radians)};
    return std::fmod(step, quarter) == 0 ? Vec2{std::round(result.x), std::round(result.y)} : result;
}

Matrix rotation_matrix(const Vec3& rotator) {
    const Vec2 p = turn(rotator.x), y = turn(rotator.y), r = turn(rotator.z);
    const Matrix pitch{{{p.x, 0, p.y}, {0, 1, 0}, {-p.y, 0, p.x}}};
    const Matrix yaw{{{y.x, y.y, 0}, {-y.y, y.x, 0}, {0, 0, 1}}};
    const Matrix roll{{{1, 0, 0}, {0, r.x, -r.y}, {0, r.y, r.x}}};
    return times(yaw, times(pitch, roll));
}

/// The editor's slider sticks at 0 and at one half.
double sheer_amount(double rate) {
    const double size = std::abs(rate);
    return std::copysign(size > 0.65 ? size - 0.15 : std::clamp(size - 0.05, 0.0, 0.5), rate);
}

Matrix scale_matrix(std::string_view text) {
    const Vec3 scale = parse_triple(text, 1);
    Matrix matrix{{{scale.x, 0, 0}, {0, scale.y, 0}, {0, 0, scale.z}}};

    constexpr std::array<std::string_view, 6> sheers = {"xy", "xz", "yx", "yz", "zx", "zy"};  // numbered from 1
    const std::string axis = lower(member(text, "SheerAxis").value_or(member(text, "Axis").value_or("")));
    const std::string_view rate = member(text, "SheerRate").value_or(member(text, "S").value_or("0"));
    for (std::size_t i = 0; i < sheers.size(); ++i) {
        if (axis.ends_with(sheers[i]) || axis == concat(i + 1)) {
            const std::size_t from = sheers[i][0] - 'x', to = sheers[i][1] - 'x';
            matrix[from][to] = scale[from] * sheer_amount(parse_real(rate).value_or(std::nan("")));
        }
    }
    return matrix;
}

}  // namespace

std::vector<Poly> placed_polygons(const Actor& actor) {
    const Matrix rotation = rotation_matrix(parse_rotator(text_of(actor, "Rotation")));
    const Matrix matrix =
        times(scale_matrix(text_of(actor, "PostScale")), times(rotation, scale_matrix(text_of(actor, "MainScale"))));
    const double determinant = dot(matrix[0], cross(matrix[1], matrix[2]));
    const Matrix cofactors{cross(matrix[1], matrix[2]), cross(matrix[2], matrix[0]), cross(matrix[0], matrix[1])};
    const Vec3 pivot = parse_triple(text_of(actor, "PrePivot")), location = parse_triple(text_of(actor, "Location"));

    std::vector<Poly> polygons = actor.polygons;
    for (Poly& polygon : polygons) {
        for (Vec3& vertex : polygon.vertices)
            vertex = location + times(matrix, vertex - pivot);
        if (determinant < 0)
            std::reverse(polygon.vertices.begin(), polygon.vertices.end());
        // Texture axes are gradients, so they take the inverse transpose.
        Skin& skin = polygon.skin;
        skin.base = location + times(matrix, skin.base - pivot);
        skin.u = times(cofactors, skin.u) / determinant;
        skin.v = times(cofactors, skin.v) / determinant;
    }
    return polygons;
}

}  // namespace levelc::unreal
