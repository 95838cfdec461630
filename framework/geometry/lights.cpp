#include <levelc/entity.hpp>
#include <levelc/geometry/lights.hpp>

#include <unordered_map>

namespace levelc::geometry {
namespace {

/// A light's keys may be written with or without a leading underscore.
std::string_view light_key(const Entity& entity, std::string_view key) {
    const std::string_view plain = trimmed(text_of(entity, key));
    return plain.empty() ? trimmed(text_of(entity, concat('_', key))) : plain;
}

double light_number(const Entity& entity, std::string_view key, double fallback) {
    return parse_number(light_key(entity, key)).value_or(fallback);
}

/// Editors write colours from 0 to 1 or from 0 to 255.
Vec3 unit_color(const Vec3& written) {
    const Vec3 color = std::max({written.x, written.y, written.z}) > 1 ? written / 255 : written;
    return {std::clamp(color.x, 0.0, 1.0), std::clamp(color.y, 0.0, 1.0), std::clamp(color.z, 0.0, 1.0)};
}

/// "yaw pitch roll", with a positive pitch upwards.
Vec3 direction_of_mangle(const Vec3& mangle, UpAxis up) {
    return with_up(forward_of({.pitch = -mangle.y, .yaw = mangle.x}), up);
}

/// The `light` key is a strength, or Half-Life's "red green blue strength".
void read_brightness(Light& light, const Entity& entity) {
    std::vector<double> numbers;
    for (const std::string_view word : levelc::split(light_key(entity, "light")))
        numbers.push_back(parse_number(word).value_or(0));
    if (numbers.size() >= 3)
        light.color = unit_color({numbers[0], numbers[1], numbers[2]});
    if (numbers.size() == 4 || (numbers.size() == 1 && numbers[0] != 0))
        light.strength = numbers.back();
    if (const auto color = parse_vector(light_key(entity, "color")); color && *color != Vec3{})
        light.color = unit_color(*color);
}

void read_falloff(Light& light, const Entity& entity, double world_fade) {
    const double delay = light_number(entity, "delay", 0), wait = light_number(entity, "wait", 1);
    light.falloff = delay >= 0 && delay <= 5 ? static_cast<Falloff>(static_cast<int>(delay)) : Falloff::linear;
    light.fade = (wait > 0 ? wait : 1) * world_fade;
    if (const double reach = light_number(entity, "falloff", 0); reach > 0 && light.falloff == Falloff::linear)
        light.fade = std::abs(light.strength) / reach;
}

void read_beam(Light& light, const Entity& entity, const Entity* target, UpAxis up) {
    const auto aim = target != nullptr ? vector_of(*target, "origin") : std::nullopt;
    if (aim && *aim != light.position)
        light.beam = normalized(*aim - light.position);
    else if (const auto mangle = parse_vector(light_key(entity, "mangle")))
        light.beam = direction_of_mangle(*mangle, up);
    if (const double cone = light_number(entity, "angle", 0); cone > 0)
        light.outer_cone = std::min(cone, 360.0);
    const double soft = light_number(entity, "softangle", 0);
    light.inner_cone = soft > 0 ? std::min(soft, light.outer_cone) : light.outer_cone;
}

const Entity* world_entity(const Scene& scene) {
    const auto world = std::ranges::find(scene.entities, Role::world, &Entity::role);
    return world != scene.entities.end() ? &*world : nullptr;
}

/// All but its beam.
Light read_light(const Scene& scene, Index index, const Entity* world) {
    const Entity& entity = scene.entities[index];
    const double world_fade = world != nullptr ? light_number(*world, "dist", 1) : 1;
    Light light{.entity = index, .position = vector_of(entity, "origin").value_or(Vec3{})};
    read_brightness(light, entity);
    read_falloff(light, entity, world_fade > 0 ? world_fade : 1);
    light.fade /= scene.scale;
    if (world != nullptr)
        light.angle_scale = light_number(*world, "anglescale", light.angle_scale);
    light.angle_scale = std::clamp(light_number(entity, "anglescale", light.angle_scale), 0.0, 1.0);
    light.starts_off = !text_of(entity, "targetname").empty() &&
                       (parse_integer(trimmed(text_of(entity, "spawnflags"))).value_or(0) & 1) != 0;
    return light;
}

Vec3 color_key(const Entity& entity, std::string_view key) {
    return unit_color(parse_vector(light_key(entity, key)).value_or(Vec3{1, 1, 1}));
}

}  // namespace

std::vector<Light> lights_of(const Scene& scene) {
    std::unordered_map<std::string_view, const Entity*> named;
    for (const Entity& entity : scene.entities)
        if (const std::string_view name = text_of(entity, "targetname"); !name.empty())
            named.try_emplace(name, &entity);
    const Entity* const world = world_entity(scene);

    std::vector<Light> lights;
    for (Index i = 0; i < scene.entities.size(); ++i) {
        const Entity& entity = scene.entities[i];
        if (!is_light(entity) || entity.omitted || !light_key(entity, "surface").empty())
            continue;
        Light light = read_light(scene, i, world);
        const auto target = named.find(text_of(entity, "target"));
        read_beam(light, entity, target != named.end() ? target->second : nullptr, scene.up);
        lights.push_back(light);
    }
    return lights;
}

std::vector<SurfaceLight> surface_lights_of(const Scene& scene) {
    const Entity* const world = world_entity(scene);
    std::vector<SurfaceLight> templates;
    for (Index i = 0; i < scene.entities.size(); ++i) {
        const Entity& entity = scene.entities[i];
        if (is_light(entity) && !entity.omitted && !light_key(entity, "surface").empty())
            templates.push_back({std::string(light_key(entity, "surface")), read_light(scene, i, world)});
    }
    return templates;
}

Ambience ambience_of(const Scene& scene) {
    const Entity* const world = world_entity(scene);
    if (world == nullptr)
        return {};
    const double minimum = light_number(*world, "minlight", light_number(*world, "light", 0));
    const double range = light_number(*world, "range", 0);
    return {.minimum = color_key(*world, "minlight_color") * std::max(minimum, 0.0),
            .sky_dome = color_key(*world, "sunlight2_color") * std::max(light_number(*world, "sunlight2", 0), 0.0),
            .range = range > 0 ? range : Ambience().range,
            .angle_scale = std::clamp(light_number(*world, "anglescale", Ambience().angle_scale), 0.0, 1.0)};
}

std::optional<Sun> sun_of(const Scene& scene) {
    const Entity* const world = world_entity(scene);
    if (world == nullptr || light_number(*world, "sunlight", 0) <= 0)
        return std::nullopt;
    auto mangle = parse_vector(light_key(*world, "sunlight_mangle"));
    if (!mangle)
        mangle = parse_vector(light_key(*world, "sun_mangle"));
    return Sun{.direction = direction_of_mangle(mangle.value_or(Vec3{0, -90, 0}), scene.up),
               .color = color_key(*world, "sunlight_color"),
               .strength = light_number(*world, "sunlight", 0)};
}

double strength_at(const Light& light, double distance) {
    constexpr double unit = 128;  // the distance at which the inverse falloffs give the light's own strength
    const double x = distance * light.fade, nonzero = std::max(x, 1.0);
    switch (light.falloff) {
        case Falloff::linear:
            return std::copysign(std::max(std::abs(light.strength) - x, 0.0), light.strength);
        case Falloff::inverse:
            return light.strength * unit / nonzero;
        case Falloff::inverse_square:
            return light.strength * unit * unit / (nonzero * nonzero);
        case Falloff::softened_inverse_square:
            return light.strength * unit * unit / ((x + unit) * (x + unit));
        default:
            return light.strength;
    }
}

}  // namespace levelc::geometry
