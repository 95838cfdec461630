#include "framework/passes/light/keys.hpp"

#include "framework/game/light_keys.hpp"
#include "framework/game/shades.hpp"

#include <levelc/entity.hpp>

namespace levelc::passes {
namespace {

using game::light_number;
using game::light_switch;

constexpr double most_bounces = 8;

DirtKeys dirt_keys_of(const Entity& world, std::optional<bool> forced) {
    const DirtKeys usual;
    return {.allowed = forced.value_or(true),
            .by_default = forced.value_or(light_number(world, "dirt dirty", 0) > 0),
            .depth = std::max(light_number(world, "dirtdepth", usual.depth), 1.0),
            .scale = std::clamp(light_number(world, "dirtscale", usual.scale), 0.0, 100.0),
            .gain = std::clamp(light_number(world, "dirtgain", usual.gain), 0.01, 100.0),
            .angle = std::clamp(light_number(world, "dirtangle", usual.angle), 1.0, usual.angle)};
}

BounceKeys bounce_keys_of(const Entity& world, const game::LightModel& model, std::optional<bool> forced) {
    const double least = forced == true ? 1 : 0, most = forced == false ? 0 : most_bounces;
    return {.count = static_cast<int>(std::clamp(light_number(world, "bounce", model.bounces), least, most)),
            .scale = std::clamp(light_number(world, "bouncescale", model.bounce_scale), 0.0, 100.0),
            .color_scale = std::clamp(light_number(world, "bouncecolorscale", model.bounce_color), 0.0, 1.0),
            .nearest = model.bounce_nearest,
            .reflect_gamma = model.reflect_gamma};
}

FaceKeys face_keys_of(const Entity& entity, const game::LightSources& sources) {
    if (entity.role == Role::world || is_light(entity))
        return {.minimum = sources.minimum, .casts_shadow = is_static(entity)};
    const Vec3 minimum = game::light_color(entity, "minlight_color mincolor") *
                         (light_number(entity, "minlight", 0) * sources.model.minimum_scale);
    const bool by_role = is_static(entity) && !equal_ignoring_case(base_class(entity), "func_detail_illusionary");
    const bool by_game = light_number(entity, sources.model.shadow_keys, by_role ? 1 : 0) > 0;
    return {.minimum = greater_of(minimum, sources.minimum),
            .casts_shadow = light_switch(entity, "shadow").value_or(by_game),
            .takes_dirt = light_switch(entity, "dirt").value_or(true),
            .reflects = light_switch(entity, "bounce").value_or(true),
            .ignores_lights = light_number(entity, "lightignore", 0) != 0};
}

}  // namespace

LightKeys light_keys_of(const Scene& scene, const game::LightSources& sources, const LightOptions& options) {
    const Entity& world = world_of(scene);
    const game::LightModel& model = sources.model;
    const double most = light_number(world, "maxlight", 0) * model.minimum_scale * 2 * model.range;
    LightKeys keys{.dirt = dirt_keys_of(world, options.dirt),
                   .bounce = bounce_keys_of(world, model, options.bounce),
                   .minimum = sources.minimum,
                   .ambient = sources.ambient,
                   .range = model.range,
                   .most = most > 0 ? std::min(most, 255.0) : 255,
                   .gamma = model.gamma,
                   .brightness = options.brightness,
                   .darkest = options.minimum / 255};
    keys.minimum_is_dirty = is_dirty(keys.dirt, light_switch(world, "minlight_dirt"));
    for (const Entity& entity : scene.entities)
        keys.faces.push_back(face_keys_of(entity, sources));
    return keys;
}

Vec3 factor_for(const LightKeys& keys, const Vec3& total) {
    constexpr double unchanged = 128;
    Vec3 value = greater_of({}, total * keys.range);
    if (keys.gamma != 1)
        for (std::size_t channel = 0; channel < 3; ++channel)
            value[channel] = 255 * std::pow(std::min(value[channel] / 255, 100.0), 1 / keys.gamma);
    if (const double peak = peak_of(value); peak > keys.most)
        value = value * (keys.most / peak);  // as a whole, which keeps the hue
    return as_profile_asks(keys, value / unchanged);
}

Vec3 as_profile_asks(const LightKeys& keys, const Vec3& factor) {
    return lesser_of(grey(2), greater_of(grey(keys.darkest), factor * keys.brightness));
}

bool stops_light(const Scene& scene, const Polygon& polygon) {
    return polygon.drawn && polygon.look != Look::sky &&
           scene.materials[polygon.material].surface.contents != Contents::liquid;
}

bool takes_light(const Scene& scene, const Polygon& polygon) {
    return polygon.drawn && polygon.look != Look::sky && !scene.materials[polygon.material].unlit;
}

}  // namespace levelc::passes
