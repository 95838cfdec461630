#include "framework/passes/light/keys.hpp"

#include "framework/game/light_keys.hpp"
#include "framework/passes/light/shades.hpp"

#include <levelc/entity.hpp>

#include <set>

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

BounceKeys bounce_keys_of(const Entity& world, std::optional<bool> forced) {
    const double least = forced == true ? 1 : 0, most = forced == false ? 0 : most_bounces;
    return {.count = static_cast<int>(std::clamp(light_number(world, "bounce", 0), least, most)),
            .scale = std::clamp(light_number(world, "bouncescale", 1), 0.0, 100.0),
            .color_scale = std::clamp(light_number(world, "bouncecolorscale", 0), 0.0, 1.0)};
}

FaceKeys face_keys_of(const Entity& entity, const Vec3& world_minimum) {
    if (entity.role == Role::world || is_light(entity))
        return {.minimum = world_minimum, .casts_shadow = is_static(entity)};
    const Vec3 minimum = game::light_color(entity, "minlight_color mincolor") * light_number(entity, "minlight", 0);
    const bool shadows_unasked =
        is_static(entity) && !equal_ignoring_case(base_class(entity), "func_detail_illusionary");
    return {.minimum = greater_of(minimum, world_minimum),
            .casts_shadow = light_switch(entity, "shadow").value_or(shadows_unasked),
            .takes_dirt = light_switch(entity, "dirt").value_or(true),
            .reflects = light_switch(entity, "bounce").value_or(true),
            .ignores_lights = light_number(entity, "lightignore", 0) != 0};
}

/// Keys that only tune a light compiler's sampling or its file are not listed, since no picture lacks them.
std::string_view unhonoured_keys_for(const Entity& entity) {
    if (entity.role == Role::world)
        return "_spotlightautofalloff _surflight_radiosity _surflight_atten _surflight_minlight_scale _sky_surface "
               "_sun_surface _minlight_mottle _minlightmottle _lightcolorscale";
    if (!is_light(entity))
        return "_shadowself _selfshadow _shadowworldonly _switchableshadow _minlight_exclude _minlight_exclude2 "
               "_minlight_exclude3 _minlight_mottle _minlightmottle _phong_angle_concave _phong_group _light_twosided "
               "_light_alpha _litwater _autominlight _autominlight_target _lightcolorscale _object_channel_mask "
               "_surflight_color _surflight_group _surflight_atten _surflight_rescale _surflight_minlight_scale "
               "zhlt_lightflags";
    if (light_number(entity, "sun", 0) != 0)
        return "_suntexture _dirtscale _dirtgain _bouncescale";
    return "_deviance deviance _dirtscale _dirtgain _project_texture _suntexture _surface_radiosity _surflight_group "
           "_light_channel_mask _shadow_channel_mask _switchableshadow_target _fade";
}

}  // namespace

LightKeys light_keys_of(const Scene& scene, const game::LightSources& sources, const LightOptions& options) {
    const Entity& world = world_of(scene);
    const double most = light_number(world, "maxlight", 0) * 2 * sources.range, gamma = light_number(world, "gamma", 1);
    LightKeys keys{.dirt = dirt_keys_of(world, options.dirt),
                   .bounce = bounce_keys_of(world, options.bounce),
                   .minimum = sources.minimum,
                   .range = sources.range,
                   .most = most > 0 ? std::min(most, 255.0) : 255,
                   .gamma = gamma > 0 ? std::clamp(gamma, 0.01, 100.0) : 1,
                   .brightness = options.brightness,
                   .darkest = options.minimum / 255};
    keys.minimum_is_dirty = is_dirty(keys.dirt, light_switch(world, "minlight_dirt"));
    for (const Entity& entity : scene.entities)
        keys.faces.push_back(face_keys_of(entity, sources.minimum));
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
    return lesser_of(grey(2), greater_of(grey(keys.darkest), value * (keys.brightness / unchanged)));
}

bool takes_light(const Scene& scene, const Polygon& polygon) {
    return polygon.drawn && polygon.look != Look::sky &&
           scene.materials[polygon.material].surface.contents != Contents::liquid;
}

void note_unhonoured_keys(const Scene& scene, Diagnostics& diagnostics) {
    std::set<std::string> noted;
    for (const Entity& entity : scene.entities) {
        const std::vector<std::string_view> unhonoured = split(unhonoured_keys_for(entity));
        for (const Property& property : entity.properties) {
            const std::string key = lower(property.key);
            const bool is_set = !entity.omitted && !property.value.empty() && parse_number(property.value) != 0.0;
            if (is_set && std::ranges::count(unhonoured, key) > 0 && noted.insert(key).second)
                diagnostics.warn(
                    property.origin, "light-key",
                    concat("the light key ", excerpt(property.key), " is not supported; baked without it"));
        }
    }
}

}  // namespace levelc::passes
