#include <levelc/entity.hpp>
#include <levelc/geometry/lights.hpp>

#include <unordered_map>

namespace levelc::geometry {
namespace {

/// Far beyond any real value, and small enough that no sum or product of keys overflows.
constexpr double largest_light_number = 1e9;

/// What an entity of a class `light*` stands for.
enum class LightKind : std::uint8_t { nothing, point, surface, sun, upper_dome, lower_dome };

bool has_class(const Entity& entity, std::string_view name) { return equal_ignoring_case(base_class(entity), name); }

/// Half-Life's two classes that shine in a direction.
bool is_half_life_beam(const Entity& entity) {
    return has_class(entity, "light_spot") || has_class(entity, "light_environment");
}

LightKind light_kind(const Entity& entity) {
    const auto is_set = [&](std::string_view key) { return light_number(entity, key, 0) != 0; };
    if (!is_light(entity) || entity.omitted || is_set("nostaticlight"))
        return LightKind::nothing;
    if (is_set("sun") || has_class(entity, "light_environment") || (is_half_life_beam(entity) && is_set("sky")))
        return LightKind::sun;
    if (is_set("sunlight2"))
        return LightKind::upper_dome;
    if (is_set("sunlight3"))
        return LightKind::lower_dome;
    return light_key(entity, "surface").empty() ? LightKind::point : LightKind::surface;
}

/// Those that a key holds, up to the first word that is no number.
std::vector<double> light_numbers(const Entity& entity, std::string_view spellings) {
    std::vector<double> numbers;
    for (const std::string_view word : levelc::split(light_key(entity, spellings))) {
        const std::optional<double> number = parse_number(word);
        if (!number)
            break;
        numbers.push_back(std::clamp(*number, -largest_light_number, largest_light_number));
    }
    return numbers;
}

/// Editors write colours from 0 to 1 or from 0 to 255.
Vec3 unit_color(const Vec3& written) {
    const Vec3 color = std::max({written.x, written.y, written.z}) > 1 ? written / 255 : written;
    return {std::clamp(color.x, 0.0, 1.0), std::clamp(color.y, 0.0, 1.0), std::clamp(color.z, 0.0, 1.0)};
}

/// From "yaw pitch roll", with a positive pitch upwards. The roll changes nothing, and may be left out.
std::optional<Vec3> mangle_direction(const Entity& entity, std::string_view spellings) {
    const std::vector<double> angles = light_numbers(entity, spellings);
    return angles.size() >= 2 ? std::optional(forward_of({.pitch = -angles[1], .yaw = angles[0]})) : std::nullopt;
}

/// From `angles` as "pitch yaw roll", with a positive pitch upwards. `pitch` and `angle` win unless they are 0.
Vec3 half_life_direction(const Entity& entity) {
    const Vec3 angles = vector_of(entity, "angles").value_or(Vec3{});
    const double pitch = light_number(entity, "pitch", 0), yaw = light_number(entity, "angle", 0);
    if (yaw == -1 || yaw == -2)
        return {0, 0, yaw == -1 ? 1.0 : -1.0};
    return forward_of({.pitch = -(pitch != 0 ? pitch : angles.x), .yaw = yaw != 0 ? yaw : angles.y});
}

/// The key holds a strength, or Half-Life's "red green blue strength".
void read_brightness(Light& light, const Entity& entity, std::string_view spellings) {
    const std::vector<double> numbers = light_numbers(entity, spellings);
    if (numbers.size() >= 3)
        light.color = unit_color({numbers[0], numbers[1], numbers[2]});
    if (numbers.size() == 4 || numbers.size() == 1)
        light.strength = numbers.back();
}

void read_falloff(Light& light, const Entity& entity, double world_fade) {
    const double delay = light_number(entity, "delay", 0), wait = light_number(entity, "wait", 1);
    light.falloff = delay >= 0 && delay <= 5 ? static_cast<Falloff>(static_cast<int>(delay)) : Falloff::linear;
    light.fade = (wait > 0 ? wait : 1) * (world_fade > 0 ? world_fade : 1);
    if (const double reach = light_number(entity, "falloff", 0); reach > 0 && light.falloff == Falloff::linear)
        light.fade = std::abs(light.strength) / std::max(reach, 1 / largest_light_number);
}

/// `angle` and `_softangle` go from edge to edge. `_cone` and `_cone2` go from the axis, and where both are given,
/// the first is the inner one.
void read_cones(Light& light, const Entity& entity) {
    const double cone = 2 * light_number(entity, "cone", 0), second_cone = 2 * light_number(entity, "cone2", 0);
    const double angle = is_half_life_beam(entity) ? 0 : light_number(entity, "angle", 0);
    if (const double outer = std::max(cone, second_cone) > 0 ? std::max(cone, second_cone) : angle; outer > 0)
        light.outer_cone = std::min(outer, 360.0);
    const double inner = second_cone > 0 ? cone : light_number(entity, "softangle", 0);
    light.inner_cone = inner > 0 ? std::min(inner, light.outer_cone) : light.outer_cone;
}

double angle_scale_of(const Entity& entity, double fallback) {
    const double scale = light_number(entity, "anglescale anglesense", fallback);
    return scale >= 0 && scale <= 1 ? scale : fallback;
}

double world_angle_scale(const Entity& world) {
    return std::clamp(light_number(world, "anglescale anglesense", Ambience().angle_scale), 0.0, 1.0);
}

/// All but its beam.
Light read_light(const Scene& scene, Index index, const Entity& world) {
    const Entity& entity = scene.entities[index];
    Light light{.entity = index, .position = vector_of(entity, "origin").value_or(Vec3{})};
    read_brightness(light, entity, "light");
    if (const Vec3 color = light_color(entity, "color"); color != Vec3{} && parse_vector(light_key(entity, "color")))
        light.color = color;
    read_falloff(light, entity, light_number(world, "dist", 1));
    read_cones(light, entity);
    light.fade /= scene.scale;
    light.angle_scale = angle_scale_of(entity, world_angle_scale(world));
    light.starts_off = !text_of(entity, "targetname").empty() &&
                       (parse_integer(trimmed(text_of(entity, "spawnflags"))).value_or(0) & 1) != 0;
    light.dirt = light_switch(entity, "dirt");
    light.bounce_scale = std::max(light_number(entity, "bouncescale", 1), 0.0);
    return light;
}

std::vector<Light> lights_of_kind(const Scene& scene, LightKind kind) {
    std::unordered_map<std::string_view, const Entity*> named;
    for (const Entity& entity : scene.entities)
        if (const std::string_view name = text_of(entity, "targetname"); !name.empty())
            named.try_emplace(name, &entity);
    const Entity& world = world_of(scene);

    std::vector<Light> lights;
    for (Index i = 0; i < scene.entities.size(); ++i) {
        const Entity& entity = scene.entities[i];
        if (light_kind(entity) != kind)
            continue;
        Light& light = lights.emplace_back(read_light(scene, i, world));
        const auto target = named.find(text_of(entity, "target"));
        const auto aim = target != named.end() ? vector_of(*target->second, "origin") : std::nullopt;
        if (aim && *aim != light.position)
            light.beam = normalized(*aim - light.position);
        else if (const auto mangle = mangle_direction(entity, "mangle"))
            light.beam = with_up(*mangle, scene.up);
        else if (is_half_life_beam(entity))
            light.beam = with_up(half_life_direction(entity), scene.up);
    }
    return lights;
}

constexpr Vec3 straight_down{0, 0, -1};

}  // namespace

std::string_view light_key(const Entity& entity, std::string_view spellings) {
    while (!spellings.empty()) {
        const std::string_view key = spellings.substr(0, spellings.find(' '));
        spellings.remove_prefix(std::min(key.size() + 1, spellings.size()));
        for (const std::string_view value : {text_of(entity, key), text_of(entity, concat('_', key))})
            if (!trimmed(value).empty())
                return trimmed(value);
    }
    return {};
}

double light_number(const Entity& entity, std::string_view spellings, double fallback) {
    return std::clamp(parse_number(light_key(entity, spellings)).value_or(fallback), -largest_light_number,
                      largest_light_number);
}

Vec3 light_color(const Entity& entity, std::string_view spellings) {
    return unit_color(parse_vector(light_key(entity, spellings)).value_or(Vec3{1, 1, 1}));
}

std::optional<bool> light_switch(const Entity& entity, std::string_view spellings) {
    const double value = light_number(entity, spellings, 0);
    return value != 0 ? std::optional(value > 0) : std::nullopt;
}

const Entity& world_of(const Scene& scene) {
    static const Entity without_keys;
    const auto world = std::ranges::find(scene.entities, Role::world, &Entity::role);
    return world != scene.entities.end() ? *world : without_keys;
}

std::vector<Light> lights_of(const Scene& scene) { return lights_of_kind(scene, LightKind::point); }

std::vector<SurfaceLight> surface_lights_of(const Scene& scene) {
    std::vector<SurfaceLight> templates;
    for (const Light& light : lights_of_kind(scene, LightKind::surface)) {
        const Entity& entity = scene.entities[light.entity];
        templates.push_back({.texture = std::string(light_key(entity, "surface")),
                             .light = light,
                             .offset = light_number(entity, "surface_offset", SurfaceLight().offset),
                             .is_spot = light_number(entity, "surface_spotlight", 0) != 0});
    }
    return templates;
}

std::vector<Sun> suns_of(const Scene& scene) {
    const Entity& world = world_of(scene);
    std::vector<Sun> suns;
    const auto add_from_world = [&](std::string_view strength, std::string_view color, std::string_view mangle) {
        suns.push_back({.direction = with_up(mangle_direction(world, mangle).value_or(straight_down), scene.up),
                        .color = light_color(world, color),
                        .strength = light_number(world, strength, 0),
                        .angle_scale = world_angle_scale(world),
                        .penumbra = light_number(world, "sunlight_penumbra", 0),
                        .dirt = light_switch(world, "sunlight_dirt")});
    };
    add_from_world("sunlight sun_light", "sunlight_color sun_color", "sunlight_mangle sun_mangle sun_angle");
    add_from_world("sun2", "sun2_color", "sun2_mangle");
    for (const Light& light : lights_of_kind(scene, LightKind::sun))
        suns.push_back({.direction = light.beam.value_or(with_up(straight_down, scene.up)),
                        .color = light.color,
                        .strength = light.starts_off ? 0 : light.strength,
                        .angle_scale = light.angle_scale,
                        .penumbra = light_number(scene.entities[light.entity], "deviance spread", 0),
                        .dirt = light.dirt,
                        .entity = light.entity});
    std::erase_if(suns, [](const Sun& sun) { return sun.strength <= 0; });
    return suns;
}

std::optional<Sun> sun_of(const Scene& scene) {
    const std::vector<Sun> suns = suns_of(scene);
    return suns.empty() ? std::nullopt : std::optional(suns.front());
}

std::vector<Dome> domes_of(const Scene& scene) {
    const Entity& world = world_of(scene);
    std::vector<Dome> domes;
    const auto add = [&](const Light& light, bool from_below) {
        if (light.strength > 0 && !light.starts_off)
            domes.push_back({light.color * light.strength, from_below, light.angle_scale, light.dirt});
    };
    const auto from_world = [&](std::string_view strength, std::string_view color) {
        return Light{.color = light_color(world, color),
                     .strength = light_number(world, strength, 0),
                     .angle_scale = world_angle_scale(world),
                     .dirt = light_switch(world, "sunlight2_dirt")};
    };
    add(from_world("sunlight2", "sunlight2_color sunlight_color2"), false);
    add(from_world("sunlight3", "sunlight3_color sunlight_color3"), true);
    for (const Light& light : lights_of_kind(scene, LightKind::upper_dome))
        add(light, false);
    for (const Light& light : lights_of_kind(scene, LightKind::lower_dome))
        add(light, true);
    // Half-Life's sun may bring its own sky.
    for (Light light : lights_of_kind(scene, LightKind::sun)) {
        light.strength = 0;
        read_brightness(light, scene.entities[light.entity], "diffuse_light");
        add(light, false);
    }
    return domes;
}

Ambience ambience_of(const Scene& scene) {
    const Entity& world = world_of(scene);
    const double minimum = std::max(light_number(world, "minlight light", 0), 0.0);
    const double range = light_number(world, "range", 0);
    Ambience ambience{.minimum = light_color(world, "minlight_color mincolor") * minimum,
                      .range = range > 0 ? range : Ambience().range,
                      .angle_scale = world_angle_scale(world)};
    for (const Dome& dome : domes_of(scene))
        ambience.sky_dome += dome.from_below ? Vec3{} : dome.color;
    return ambience;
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
