#include "plugins/models/gltf/lights.hpp"

#include "framework/game/lamps.hpp"
#include "framework/game/shades.hpp"

#include <levelc/entity.hpp>

namespace levelc::gltf {
namespace {

/// The illuminance under which a matt surface shows its texture as Quake would at this strength. Quake multiplies
/// encoded texels, by at most 2, and glTF multiplies linear light.
double lux_for(double strength) { return std::numbers::pi * std::pow(std::clamp(strength / 256, 0.0, 2.0), 2.2); }

JsonWriter& write_glow(JsonWriter& json, std::string_view type, const Vec3& color, double intensity) {
    json.field("type", type).key("color").open('[');
    for (const double channel : {color.x, color.y, color.z})
        json.value(static_cast<float>(linear_from_srgb(channel)));
    return json.close().field("intensity", static_cast<float>(intensity));
}

void write_cone(JsonWriter& json, const Lamp& lamp) {
    // glTF measures from the axis, and wants the inner angle below the outer.
    const double outer = std::clamp(radians(lamp.outer_cone / 2), 0.001, 1.57);
    const double inner = std::min(radians(lamp.inner_cone / 2), 0.95 * outer);
    json.key("spot").open('{').field("innerConeAngle", static_cast<float>(inner));
    json.field("outerConeAngle", static_cast<float>(outer)).close();
}

bool is_positive_float(double value) {
    return value >= std::numeric_limits<float>::min() && value <= std::numeric_limits<float>::max();
}

}  // namespace

Index add_light(Document& document, const Lamp& lamp, LightUnits units) {
    // glTF knows only the inverse square, so the two curves are made to meet at a typical distance.
    const bool linear = lamp.falloff == Falloff::linear;
    const double typical = (linear ? lamp.strength / 2 : 128) / lamp.fade;
    const double lux = lux_for(game::strength_at(lamp, typical));
    const double intensity = lux * typical * (units == LightUnits::godot ? 1 / std::numbers::pi : typical);
    if (lamp.starts_off || !is_positive_float(intensity) || !is_positive_float(2 * typical))
        return none;
    document.extensions.insert(lights_extension);
    return document.lights.add([&](JsonWriter& json) {
        write_glow(json, lamp.beam ? "spot" : "point", lamp.color, intensity);
        if (linear)
            json.field("range", static_cast<float>(2 * typical));
        if (lamp.beam)
            write_cone(json, lamp);
    });
}

Index add_light(Document& document, const Sun& sun, LightUnits units) {
    const double intensity = lux_for(sun.strength) / (units == LightUnits::godot ? std::numbers::pi : 1);
    if (!is_positive_float(intensity))
        return none;
    document.extensions.insert(lights_extension);
    return document.lights.add([&](JsonWriter& json) { write_glow(json, "directional", sun.color, intensity); });
}

}  // namespace levelc::gltf
