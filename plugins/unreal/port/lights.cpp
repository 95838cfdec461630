#include "plugins/unreal/port/lights.hpp"

#include "plugins/unreal/port/quake_keys.hpp"

#include <levelc/entity.hpp>

namespace levelc::unreal {
namespace {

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

/// `kind` is "Light" or "Ambient", with which the two properties' names begin.
void set_color_key(Entity& entity, std::string_view key, const Actor& actor, std::string_view kind) {
    const Vec3 color =
        light_color(number_or(actor, concat(kind, "Hue"), 0), number_or(actor, concat(kind, "Saturation"), 255));
    if (color != Vec3{1, 1, 1})
        set_property(entity, key, rounded_text(color));
}

void set_spot_keys(Entity& entity, const Actor& actor) {
    const Vec3 angles = quake_angles(parse_rotator(text_of(actor, "Rotation")));
    const double cone = std::clamp(number_or(actor, "LightCone", 128), 1.0, 255.0);
    set_property(entity, "mangle", rounded_text({within_turn(angles.y), std::remainder(-angles.x, 360), 0}));
    set_number(entity, "angle", 2 * degrees(std::acos(1 - cone / 255)));
}

double ambient_of(const Actor& zone) { return std::clamp(number_or(zone, "AmbientBrightness", 0), 0.0, 255.0); }

/// A built level records each actor's zone, as `Region=(Zone=ZoneInfo'MyLevel.ZoneInfo1',iLeaf=4)`.
std::string zone_name_of(const Actor& actor) {
    const std::string_view region = text_of(actor, "Region");
    const auto words = split(member(region, "Zone").value_or(""), "'.");
    return words.empty() || member(region, "iLeaf") == "-1" ? "" : lower(words.back());
}

/// Where nothing records its zone, it is the LevelInfo if that has ambient light, and else the first dry zone that has.
const Actor* main_zone_of(std::span<const Actor> actors) {
    std::map<std::string, std::size_t> population;
    for (const Actor& actor : actors)
        if (std::string zone = zone_name_of(actor); !zone.empty())
            ++population[std::move(zone)];
    const Actor* best = nullptr;
    std::size_t most = 0;
    for (const Actor& zone : actors) {
        const auto counted = population.find(lower(zone.name));
        const bool may_stand_in = population.empty() && ambient_of(zone) > 0 && !is_class(zone, "SkyZoneInfo") &&
                                  !has_value(zone, "bWaterZone", "True");
        if (const std::size_t votes = counted != population.end() ? counted->second : may_stand_in; votes > most) {
            most = votes;
            best = &zone;
        }
    }
    return best;
}

}  // namespace

bool is_lamp(const Actor& actor) {
    return class_ends_with(actor, "Light") && !is_class(actor, "Flashlight") && !is_class(actor, "SearchLight");
}

void set_light_keys(Entity& entity, const Actor& actor, double scale) {
    constexpr double usual_brightness = 64, usual_light = 200, starts_off = 1;
    const std::string type = lower(text_of(actor, "LightType"));
    const bool shines = type.empty() ? is_lamp(actor) : type != "lt_none";
    const double light =
        shines ? number_or(actor, "LightBrightness", usual_brightness) * usual_light / usual_brightness : 0;
    set_number(entity, "light", light);
    if (light <= 0)
        return;
    // Quake's light falls by `wait` for each unit of distance.
    const double reach = 25 * (std::max(number_or(actor, "LightRadius", 64), 0.0) + 1) * scale;
    set_property(entity, "wait", concat(std::ceil(light / reach * 1e5) / 1e5));
    set_color_key(entity, "_color", actor, "Light");

    constexpr std::array<std::pair<std::string_view, int>, 5> styles = {
        {{"lt_flicker", 1}, {"lt_pulse", 2}, {"lt_strobe", 4}, {"lt_subtlepulse", 5}, {"lt_blink", 10}}};
    for (const auto& [name, style] : styles)
        if (type == name)
            set_number(entity, "style", style);
    if (has_value(actor, "LightEffect", "LE_Spotlight") || has_value(actor, "LightEffect", "LE_StaticSpot"))
        set_spot_keys(entity, actor);
    if (has_value(actor, "bInitiallyOn", "False"))
        set_number(entity, "spawnflags", starts_off);
}

void add_glow(Port& port, const Actor& actor, const Vec3& location) {
    Entity light = entity_for(actor, "light");
    set_light_keys(light, actor, port.builder.scale);
    if (number_of(light, "light") == 0)
        return;
    set_origin(light, location, port);
    port.builder.add_entity(std::move(light));
}

void add_ambient_light(Port& port, std::span<const Actor> actors) {
    constexpr double local_least_light = 4;  // a value of `delay`
    const Actor* main_zone = main_zone_of(actors);
    const double least = main_zone != nullptr ? ambient_of(*main_zone) : 0;
    if (least > 0) {
        Entity& world = port.builder.scene.entities[Builder::world];
        set_number(world, "_minlight", least);
        set_color_key(world, "_minlight_color", *main_zone, "Ambient");
    }
    for (const Actor& zone : actors) {
        const Vec3 location = mirrored(parse_triple(text_of(zone, "Location")));
        if (ambient_of(zone) <= least || is_class(zone, "LevelInfo") || !is_in_range(location))
            continue;
        Entity light = entity_for(zone, "light");
        set_origin(light, location, port);
        set_number(light, "light", ambient_of(zone));
        set_number(light, "delay", local_least_light);
        set_color_key(light, "_color", zone, "Ambient");
        port.builder.add_entity(std::move(light));
    }
}

}  // namespace levelc::unreal
