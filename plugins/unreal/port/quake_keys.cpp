#include "plugins/unreal/port/quake_keys.hpp"

#include "plugins/unreal/port/builder.hpp"

#include <levelc/entity.hpp>

namespace levelc::unreal {
namespace {

double rounded(double value) { return std::round(value * 1000) / 1000 + 0.0; }  // adding zero turns -0 into 0

}  // namespace

std::string safe_text(std::string_view value) {
    std::string text(value);
    std::ranges::replace(text, '"', '\'');
    std::ranges::replace_if(text, is_blank, ' ');
    if (text.ends_with('\\'))
        text.back() = '/';
    return text;
}

std::string rounded_text(const Vec3& v) { return to_text({rounded(v.x), rounded(v.y), rounded(v.z)}); }

void set_number(Entity& entity, std::string_view key, double value) {
    set_property(entity, key, concat(rounded(value)));
}

void set_nonzero(Entity& entity, std::string_view key, double value) {
    set_number(entity, key, rounded(value) == 0 ? 0.001 : value);
}

void set_text(Entity& entity, std::string_view key, std::string value) {
    if (!value.empty())
        set_property(entity, key, std::move(value));
}

double degrees(double radians) { return radians * (180 / std::numbers::pi); }

double within_turn(double degrees) { return std::fmod(std::fmod(rounded(degrees), 360) + 360, 360); }

Vec3 quake_angles(const Vec3& rotator) {
    // Mirroring reverses yaw, and Quake's pitch counts downward.
    const Vec3 turn = rotator * (360.0 / 65536);
    return is_in_range(turn) ? Vec3{-turn.x, -turn.y, turn.z} : Vec3{};
}

void set_facing_keys(Entity& entity, const Actor& actor) {
    const Vec3 angles = quake_angles(parse_rotator(text_of(actor, "Rotation")));
    if (within_turn(angles.y) != 0)
        set_number(entity, "angle", within_turn(angles.y));
    const Vec3 all{std::remainder(angles.x, 360), within_turn(angles.y), std::remainder(angles.z, 360)};
    if (all.x != 0 || all.z != 0)
        set_property(entity, "angles", rounded_text(all));
}

void set_direction_keys(Entity& entity, const Vec3& direction) {
    constexpr double up = -1, down = -2;
    const double yaw = within_turn(degrees(std::atan2(direction.y, direction.x)));
    const double pitch = -degrees(std::atan2(direction.z, std::hypot(direction.x, direction.y)));
    if (direction.x == 0 && direction.y == 0)
        set_number(entity, "angle", direction.z < 0 ? down : up);
    else if (direction.z == 0)
        set_number(entity, "angle", yaw);
    else
        set_property(entity, "angles", rounded_text({pitch, yaw, 0}));
}

}  // namespace levelc::unreal
