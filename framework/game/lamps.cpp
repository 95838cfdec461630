#include "framework/game/lamps.hpp"

#include "framework/game/light_keys.hpp"
#include "framework/game/names.hpp"
#include "framework/game/shades.hpp"

namespace levelc::game {
namespace {

/// From "yaw pitch roll", with a positive pitch upwards. The roll changes nothing, and may be left out.
std::optional<Vec3> mangle_direction(const Entity& entity, std::string_view spellings) {
    const std::vector<double> angles = light_numbers(entity, spellings);
    return angles.size() >= 2 ? std::optional(forward_of({.pitch = -angles[1], .yaw = angles[0]})) : std::nullopt;
}

/// From `angles` as "pitch yaw roll", with a positive pitch upwards. `pitch` and `angle` win unless they are 0.
Vec3 angles_direction(const Entity& entity) {
    const Vec3 angles = vector_of(entity, "angles").value_or(Vec3{});
    const double pitch = light_number(entity, "pitch", 0), yaw = light_number(entity, "angle", 0);
    if (yaw == -1 || yaw == -2)
        return {0, 0, yaw == -1 ? 1.0 : -1.0};
    return forward_of({.pitch = -(pitch != 0 ? pitch : angles.x), .yaw = yaw != 0 ? yaw : angles.y});
}

/// The key holds a strength, or Half-Life's "red green blue strength".
void read_brightness(Lamp& lamp, const Entity& entity, std::string_view spellings) {
    const std::vector<double> numbers = light_numbers(entity, spellings);
    if (numbers.size() >= 3)
        lamp.color = unit_color({numbers[0], numbers[1], numbers[2]});
    if (numbers.size() == 4 || numbers.size() == 1)
        lamp.strength = numbers.back();
}

/// With its colour, before any scale.
void read_color(Lamp& lamp, const Entity& entity, const LampTraits& traits) {
    read_brightness(lamp, entity, "light");
    if (const Vec3 color = light_color(entity, "color"); color != Vec3{} && parse_vector(light_key(entity, "color")))
        lamp.color = color;
    if (traits.normalized && peak_of(lamp.color) > 0)
        lamp.color = lamp.color / peak_of(lamp.color);
    if (traits.color_gamma != 1)
        lamp.color = raised(lamp.color, traits.color_gamma);
    if (const double scale = light_number(entity, traits.scale_key, 0); scale != 0)
        lamp.strength *= scale;
}

/// For a game whose lamps all fade alike. Under an inverse square, the fade divides the light and not the distance.
void set_falloff(Lamp& lamp, const Entity& entity, const LampTraits& traits, Falloff falloff) {
    const double given = light_number(entity, traits.fade_key, 0), fade = given > 0 ? std::max(given, 1e-6) : 1;
    lamp.falloff = falloff;
    lamp.fade = falloff == Falloff::inverse_square ? std::sqrt(fade) : fade;
    lamp.nearest = traits.nearest;
}

void read_falloff(Lamp& lamp, const Entity& entity, double world_fade) {
    const double delay = light_number(entity, "delay", 0), wait = light_number(entity, "wait", 1);
    lamp.falloff = delay >= 0 && delay <= 5 ? static_cast<Falloff>(static_cast<int>(delay)) : Falloff::linear;
    lamp.fade = (wait > 0 ? wait : 1) * (world_fade > 0 ? world_fade : 1);
    if (const double reach = light_number(entity, "falloff", 0); reach > 0 && lamp.falloff == Falloff::linear)
        lamp.fade = std::abs(lamp.strength) / std::max(reach, 1 / largest_light_number);
}

/// `angle` and `_softangle` go from edge to edge. `_cone` and `_cone2` go from the axis, and where both are given,
/// the first is the inner one.
void read_cones(Lamp& lamp, const Entity& entity, bool aims) {
    const double cone = 2 * light_number(entity, "cone", 0), second_cone = 2 * light_number(entity, "cone2", 0);
    const double angle = aims ? 0 : light_number(entity, "angle", 0);
    if (const double outer = std::max(cone, second_cone) > 0 ? std::max(cone, second_cone) : angle; outer > 0)
        lamp.outer_cone = std::min(outer, 360.0);
    const double inner = second_cone > 0 ? cone : light_number(entity, "softangle", 0);
    lamp.inner_cone = inner > 0 ? std::min(inner, lamp.outer_cone) : lamp.outer_cone;
}

/// Quake 3's spot lights a circle of `radius` at its target, and fades over the 16 units on either side of the rim.
void read_radius(Lamp& lamp, const Entity& entity, double usual_radius, double distance) {
    constexpr double rim = 16;
    const double given = light_number(entity, "radius", 0), radius = given > 0 ? given : usual_radius;
    const auto cone_for = [&](double half_width) { return 2 * std::atan2(half_width, distance) / radians(1); };
    lamp.outer_cone = cone_for(radius + rim);
    lamp.inner_cone = cone_for(std::max(radius - rim, 0.0));
}

double angle_scale_of(const Entity& entity, double fallback) {
    const double scale = light_number(entity, "anglescale anglesense", fallback);
    return scale >= 0 && scale <= 1 ? scale : fallback;
}

double world_angle_scale(const Entity& world) {
    return std::clamp(light_number(world, "anglescale anglesense", Lamp().angle_scale), 0.0, 1.0);
}

constexpr Vec3 straight_down{0, 0, -1};

std::optional<Vec3> beam_of(const Entity& entity, const Vec3& position, const std::optional<Vec3>& aim, bool aims) {
    if (aim && *aim != position)
        return normalized(*aim - position);
    if (const auto mangle = mangle_direction(entity, "mangle"))
        return mangle;
    return aims ? std::optional(angles_direction(entity)) : std::nullopt;
}

Lamp read_lamp(const Scene& scene, Index index, const LampTraits& traits, const EntityNames& names) {
    const Entity &entity = scene.entities[index], &world = world_of(scene);
    Lamp lamp{.entity = index,
              .position = vector_of(entity, "origin").value_or(Vec3{}),
              .strength = traits.strength,
              .outer_cone = traits.cone,
              .starts_off = traits.starts_off,
              .dirt = light_switch(entity, "dirt"),
              .bounce_scale = std::max(light_number(entity, "bouncescale", 1), 0.0)};
    read_color(lamp, entity, traits);
    if (traits.kind == LampKind::lamp || traits.kind == LampKind::template_lamp)
        lamp.strength *= traits.scale * std::pow(std::abs(lamp.strength) * peak_of(lamp.color), traits.power - 1);
    if (traits.falloff)
        set_falloff(lamp, entity, traits, *traits.falloff);
    else
        read_falloff(lamp, entity, light_number(world, "dist", 1));
    lamp.angle_scale = traits.angle_scale >= 0 ? traits.angle_scale : angle_scale_of(entity, world_angle_scale(world));

    const Index target = names.target_of(entity);
    const auto aim = target != none ? vector_of(scene.entities[target], "origin") : std::nullopt;
    lamp.beam = beam_of(entity, lamp.position, aim, traits.aims);
    if (aim && traits.radius > 0)
        read_radius(lamp, entity, traits.radius, length(*aim - lamp.position));
    else
        read_cones(lamp, entity, traits.aims);
    return lamp;
}

void add_dome(LightSources& sources, const Lamp& lamp, bool from_below) {
    if (lamp.strength > 0 && !lamp.starts_off)
        sources.domes.push_back({lamp.color * lamp.strength, from_below, lamp.angle_scale, lamp.dirt});
}

/// Half-Life's sun may bring its own sky.
void add_sun(LightSources& sources, Lamp lamp, const Entity& entity, const LampTraits& traits) {
    if (lamp.strength > 0 && !lamp.starts_off)
        sources.suns.push_back({.direction = lamp.beam.value_or(straight_down),
                                .color = lamp.color,
                                .strength = lamp.strength,
                                .angle_scale = lamp.angle_scale,
                                .penumbra = light_number(entity, "deviance spread", 0),
                                .dirt = lamp.dirt,
                                .entity = lamp.entity});
    if (!light_key(entity, traits.sky_key).empty()) {
        lamp.strength = traits.strength;
        read_brightness(lamp, entity, traits.sky_key);
        lamp.color = raised(lamp.color, traits.color_gamma);
    } else if (!traits.sky_like_sun) {
        return;
    }
    lamp.strength *= traits.sky_scale;
    add_dome(sources, lamp, false);
}

void add_texture_light(LightSources& sources, const Entity& entity, Index index) {
    const auto cone = [&](std::string_view key) { return 2 * std::clamp(light_number(entity, key, 90), 1.0, 90.0); };
    if (const auto radiance = parse_radiance(light_key(entity, "light")))
        sources.texture_lights.push_back({.texture = std::string(light_key(entity, "tex")),
                                          .radiance = *radiance * std::max(light_number(entity, "scale", 1), 0.0),
                                          .tinted = true,
                                          .entity = index,
                                          .outer_cone = std::max(cone("cone"), cone("cone2")),
                                          .inner_cone = cone("cone")});
}

void add_texture_lights(LightSources& sources, const Entity& entity) {
    for (const Property& property : entity.properties)
        if (const auto radiance = parse_radiance(property.value); radiance && property.key != "origin")
            sources.texture_lights.push_back({.texture = property.key, .radiance = *radiance, .tinted = true});
}

LightSources sources_of_world(const Entity& world, const LightModel& model) {
    const Vec3 tint = light_color(world, model.minimum_color_keys);
    LightSources sources{
        .model = model,
        .minimum = tint * (std::max(light_number(world, model.minimum_keys, 0), 0.0) * model.minimum_scale),
        .ambient = tint * std::max(light_number(world, model.ambient_keys, 0), 0.0)};
    if (const double range = light_number(world, "range", 0); range > 0)
        sources.model.range = range;
    if (const double gamma = light_number(world, "gamma", 0); gamma > 0)
        sources.model.gamma = std::clamp(gamma, 0.01, 100.0);
    const auto sun = [&](std::string_view strength, std::string_view color, std::string_view mangle) {
        if (light_number(world, strength, 0) > 0)
            sources.suns.push_back({.direction = mangle_direction(world, mangle).value_or(straight_down),
                                    .color = light_color(world, color),
                                    .strength = light_number(world, strength, 0),
                                    .angle_scale = world_angle_scale(world),
                                    .penumbra = light_number(world, "sunlight_penumbra", 0),
                                    .dirt = light_switch(world, "sunlight_dirt")});
    };
    sun("sunlight sun_light", "sunlight_color sun_color", "sunlight_mangle sun_mangle sun_angle");
    sun("sun2", "sun2_color", "sun2_mangle");
    const auto dome = [&](std::string_view strength, std::string_view color) {
        return Lamp{.color = light_color(world, color),
                    .strength = light_number(world, strength, 0),
                    .angle_scale = world_angle_scale(world),
                    .dirt = light_switch(world, "sunlight2_dirt")};
    };
    add_dome(sources, dome("sunlight2", "sunlight2_color sunlight_color2"), false);
    add_dome(sources, dome("sunlight3", "sunlight3_color sunlight_color3"), true);
    return sources;
}

}  // namespace

LightSources light_sources_of(const Scene& scene, std::span<const LampRule> rules, const LightModel& model,
                              std::string_view family) {
    const EntityNames names(scene);
    LightSources sources = sources_of_world(world_of(scene), model);
    for (Index i = 0; i < scene.entities.size(); ++i) {
        const Entity& entity = scene.entities[i];
        const LampTraits traits = lamp_traits(entity, rules, family);
        if (entity.omitted || traits.kind == LampKind::nothing)
            continue;
        const Lamp lamp = read_lamp(scene, i, traits, names);
        if (traits.kind == LampKind::lamp)
            sources.lamps.push_back(lamp);
        else if (traits.kind == LampKind::sun)
            add_sun(sources, lamp, entity, traits);
        else if (traits.kind == LampKind::texture_light)
            add_texture_light(sources, entity, i);
        else if (traits.kind == LampKind::texture_lights)
            add_texture_lights(sources, entity);
        else if (traits.kind == LampKind::template_lamp)
            sources.templates.push_back({.texture = std::string(light_key(entity, "surface")),
                                         .lamp = lamp,
                                         .offset = light_number(entity, "surface_offset", LampTemplate().offset),
                                         .is_spot = light_number(entity, "surface_spotlight", 0) != 0});
        else
            add_dome(sources, lamp, traits.kind == LampKind::lower_dome);
    }
    return sources;
}

std::optional<Vec3> parse_radiance(std::string_view text) {
    std::vector<double> numbers;
    for (const std::string_view word : split(text))
        numbers.push_back(std::min(parse_number(word).value_or(-1), largest_light_number));
    if (numbers.empty() || numbers.size() == 2 || std::ranges::min(numbers) < 0)
        return std::nullopt;
    if (numbers.size() == 1)
        return grey(numbers[0]);
    return Vec3{numbers[0], numbers[1], numbers[2]} * (numbers.size() > 3 ? numbers[3] / 255 : 1);
}

double strength_at(const Lamp& lamp, double distance) {
    constexpr double unit = 128;  // the distance at which the inverse falloffs give the lamp's own strength
    const double x = std::max(distance, lamp.nearest) * lamp.fade, nonzero = std::max(x, 1.0);
    switch (lamp.falloff) {
        case Falloff::linear:
            return std::copysign(std::max(std::abs(lamp.strength) - x, 0.0), lamp.strength);
        case Falloff::inverse:
            return lamp.strength * unit / nonzero;
        case Falloff::inverse_square:
            return lamp.strength * unit * unit / (nonzero * nonzero);
        case Falloff::softened_inverse_square:
            return lamp.strength * unit * unit / ((x + unit) * (x + unit));
        default:
            return lamp.strength;
    }
}

}  // namespace levelc::game
