#include "plugins/common/unreal/quake_keys.hpp"

#include <levelc/entity.hpp>
#include <levelc/geometry/plane.hpp>

namespace levelc::unreal {
namespace {

double rounded(double value) { return std::round(value * 1000) / 1000; }
double degrees(double angle) { return angle * (180 / std::numbers::pi); }
double within_turn(double angle) { return std::fmod(std::fmod(rounded(angle), 360) + 360, 360); }

void set_number(Entity& entity, std::string_view key, double value) {
    set_property(entity, key, concat(rounded(value)));
}

double number_or(const Actor& actor, std::string_view key, double fallback) {
    return std::clamp(parse_number(text_of(actor, key)).value_or(fallback), -1e6, 1e6);
}

/// Pitch, yaw and roll as Quake's `angles` has them: mirroring reverses yaw, and Quake's pitch counts downward.
Vec3 quake_angles(std::string_view rotator) {
    const Vec3 turn = parse_rotator(rotator) * (360.0 / 65536);
    return is_in_range(turn) ? Vec3{-turn.x, -turn.y, turn.z} : Vec3{};
}

/// The brightest component is 1. Hue runs from red at 0 through green at 85 and blue at 170; saturation 255 is white.
Vec3 light_color(double hue, double saturation) {
    const double position = std::clamp(hue, 0.0, 255.0) / 85, whiteness = std::clamp(saturation, 0.0, 255.0) / 255;
    const auto from = static_cast<std::size_t>(position);
    Vec3 pure;
    pure[(from + 1) % 3] = position - std::floor(position);
    pure[from % 3] = 1 - pure[(from + 1) % 3];
    const Vec3 color = mix(pure, Vec3{1, 1, 1}, whiteness);
    return color / std::max({color.x, color.y, color.z});
}

/// From the key frame that a mover stands in to its last one.
template <class Parse>
Vec3 change_to_last_key(const Actor& actor, std::string_view key, const Parse& parse) {
    const auto at = [&](double frame) {
        const Property* property = find(actor, concat(key, '(', frame, ')'));
        return parse(property != nullptr ? property->value : frame == 0 ? text_of(actor, key) : "");
    };
    const Vec3 change = at(number_or(actor, "NumKeys", 2) - 1) - at(number_or(actor, "KeyNum", 0));
    return is_in_range(change) ? change : Vec3{};
}

Vec3 travel_of(const Actor& actor) {
    return change_to_last_key(actor, "KeyPos", [](std::string_view text) { return mirrored(parse_triple(text)); });
}

Vec3 swing_of(const Actor& actor) { return change_to_last_key(actor, "KeyRot", quake_angles); }

void set_swing_keys(Entity& entity, const Vec3& swing, double seconds) {
    constexpr std::array axis_flags = {128, 0, 64};  // about Y, Z and X
    const std::size_t axis = geometry::major_axis(swing);
    set_number(entity, "distance", swing[axis]);
    set_number(entity, "speed", std::abs(swing[axis]) / seconds);
    if (axis_flags[axis] != 0)
        set_number(entity, "spawnflags", axis_flags[axis]);
}

void set_slide_keys(Entity& entity, const Vec3& travel, const Vec3& size, double seconds) {
    const Vec3 way = normalized(travel);
    const double yaw = within_turn(degrees(std::atan2(way.y, way.x)));
    if (way.x == 0 && way.y == 0)
        set_number(entity, "angle", way.z < 0 ? -2 : -1);
    else if (way.z == 0)
        set_number(entity, "angle", yaw);
    else
        set_property(entity, "angles", rounded_text({-degrees(std::asin(way.z)), yaw, 0}));
    // A Quake door travels its own size, less its lip.
    const double extent = std::abs(way.x) * size.x + std::abs(way.y) * size.y + std::abs(way.z) * size.z;
    set_number(entity, "lip", (way == Vec3{} ? size.z : extent) - length(travel));
    set_number(entity, "speed", std::max(length(travel) / seconds, 1.0));
}

}  // namespace

std::string rounded_text(const Vec3& v) { return to_text({rounded(v.x), rounded(v.y), rounded(v.z)}); }

void set_facing_keys(Entity& entity, const Actor& actor) {
    const Vec3 angles = quake_angles(text_of(actor, "Rotation"));
    if (within_turn(angles.y) != 0)
        set_number(entity, "angle", within_turn(angles.y));
    const Vec3 all{std::remainder(angles.x, 360), within_turn(angles.y), std::remainder(angles.z, 360)};
    if (all.x != 0 || all.z != 0)
        set_property(entity, "angles", rounded_text(all));
}

void set_light_keys(Entity& entity, const Actor& actor, bool shines_by_default, double scale) {
    constexpr double usual_brightness = 64, usual_light = 200;
    const std::string type = lower(text_of(actor, "LightType")), effect = lower(text_of(actor, "LightEffect"));
    const bool shines = type.empty() ? shines_by_default : type != "lt_none";
    const double light =
        shines ? number_or(actor, "LightBrightness", usual_brightness) * usual_light / usual_brightness : 0;
    set_number(entity, "light", light);
    if (light <= 0)
        return;
    // Quake's light falls by `wait` for each unit of distance.
    const double reach = 25 * (std::max(number_or(actor, "LightRadius", 64), 0.0) + 1) * scale;
    set_property(entity, "wait", concat(std::ceil(light / reach * 1e5) / 1e5));
    const Vec3 color = light_color(number_or(actor, "LightHue", 0), number_or(actor, "LightSaturation", 255));
    if (color != Vec3{1, 1, 1})
        set_property(entity, "_color", rounded_text(color));

    constexpr std::array<std::pair<std::string_view, int>, 5> styles = {
        {{"lt_flicker", 1}, {"lt_pulse", 2}, {"lt_strobe", 4}, {"lt_subtlepulse", 5}, {"lt_blink", 10}}};
    for (const auto& [name, style] : styles)
        if (type == name)
            set_number(entity, "style", style);
    if (effect == "le_spotlight" || effect == "le_staticspot" ||
        (effect.empty() && equal_ignoring_case(actor.class_name, "Spotlight"))) {
        const Vec3 angles = quake_angles(text_of(actor, "Rotation"));
        const double cone = std::clamp(number_or(actor, "LightCone", 128), 1.0, 255.0);
        set_property(entity, "mangle", rounded_text({within_turn(angles.y), std::remainder(-angles.x, 360), 0}));
        set_number(entity, "angle", 2 * degrees(std::acos(1 - cone / 255)));
    }
}

bool turns(const Actor& actor) { return travel_of(actor) == Vec3{} && swing_of(actor) != Vec3{}; }

void set_door_keys(Entity& entity, const Actor& actor, const Body& body, double scale) {
    const double legs = std::max(number_or(actor, "NumKeys", 2) - 1, 1.0);
    const double seconds = std::max(number_or(actor, "MoveTime", 1), 0.01) * legs;
    Box bounds;
    for (const csg::Winding& polygon : body.shape.polygons)
        extend(bounds, geometry::bounds_of(polygon));
    entity.class_name = turns(actor) ? "func_door_rotating" : "func_door";
    if (turns(actor))
        set_swing_keys(entity, swing_of(actor), seconds);
    else
        set_slide_keys(entity, travel_of(actor) * scale, (bounds.max - bounds.min) * scale, seconds);
    const bool stays = equal_ignoring_case(text_of(actor, "bTriggerOnceOnly"), "True");
    set_number(entity, "wait", stays ? -1 : number_or(actor, "StayOpenTime", 4));
}

}  // namespace levelc::unreal
