// glTF gives intensities in candela and leaves the exposure to the viewer, so files differ by factors of thousands.
// Only the lights' ratios are kept. A light of the mean intensity is made to show a texture a little darker than it is
// at a typical distance: half the way to the next light, were all of them spread evenly over the level.
#include "plugins/models/model_reader/gltf_lights.hpp"

#include <levelc/entity.hpp>

namespace levelc::model_reader {
namespace {

// In Quake's terms, where 256 shows a texture unchanged.
constexpr double ranged_strength = 400, softened_strength = 800, sun_strength = 200, ambient_strength = 48;
constexpr double softened_unit = 128;  // `delay` 5 gives a quarter of the strength at this distance

bool is_sun(const Lamp& lamp) { return lamp.light->type == "directional"; }

void set_default(Entity& entity, std::string_view key, std::string value) {
    if (find_property(entity, key) == nullptr)
        set_property(entity, key, std::move(value));
}

std::string color_text(const tinygltf::Light& light) {
    const std::vector<double>& linear = light.color;
    const Color color = linear.size() == 3 ? color_of(srgb_from_linear({linear[0], linear[1], linear[2]})) : Color{};
    return to_text(rounded(Vec3{1.0 * color.red, 1.0 * color.green, 1.0 * color.blue} / 255));
}

/// A light shines along its node's -Z.
std::string mangle_text(const Lamp& lamp, const Builder& builder) {
    const Vec3 beam = builder.direction_of(turned(lamp.placement, {0, 0, -1}));
    return to_text(
        rounded(Vec3{std::atan2(beam.y, beam.x), std::atan2(beam.z, std::hypot(beam.x, beam.y)), 0} / radians(1)));
}

Entity light_entity(const Lamp& lamp, double share, double typical_distance, const Builder& builder) {
    const tinygltf::Light& light = *lamp.light;
    Entity entity = lamp.keys;
    entity.class_name = "light";
    set_property(entity, "origin", to_text(rounded(builder.position_of(lamp.placement.position))));
    set_default(entity, "_color", color_text(light));
    if (find_property(entity, "light") == nullptr) {
        const bool ranged = light.range > 0;
        set_property(entity, "light", concat(std::ceil(share * (ranged ? ranged_strength : softened_strength))));
        if (ranged) {
            set_default(entity, "_falloff", concat(rounded(light.range * builder.scale())));
        } else {
            set_default(entity, "delay", "5");
            set_default(entity, "wait", concat(rounded(softened_unit / typical_distance)));
        }
    }
    if (light.type == "spot") {  // glTF measures a cone from its axis, and Quake from edge to edge
        set_default(entity, "mangle", mangle_text(lamp, builder));
        set_default(entity, "angle", concat(rounded(2 * light.spot.outerConeAngle / radians(1))));
        set_default(entity, "_softangle", concat(rounded(std::max(2 * light.spot.innerConeAngle / radians(1), 1.0))));
    }
    return entity;
}

}  // namespace

const tinygltf::Light* light_of(const GltfFile& gltf, const tinygltf::Node& node) {
    const int index = index_or(member_of(extension_of(node.extensions, "KHR_lights_punctual"), "light"), -1);
    return index == -1 ? nullptr : &item_at(gltf, gltf.model.lights, "extensions/KHR_lights_punctual/lights", index);
}

void add_lamps(std::span<const Lamp> lamps, Builder& builder) {
    double count = 0, total = 0;
    for (const Lamp& lamp : lamps) {
        if (!is_sun(lamp) && lamp.light->intensity > 0) {
            count += 1;
            total += lamp.light->intensity;
        }
    }
    const double typical_distance = std::max(length(builder.size()) / (4 * std::sqrt(std::max(count, 1.0))), 1.0);

    std::vector<Entity>& entities = builder.scene().entities;
    for (const Lamp& lamp : lamps) {
        if (!(lamp.light->intensity > 0))
            continue;
        if (!is_sun(lamp)) {
            entities.push_back(light_entity(lamp, lamp.light->intensity / total * count, typical_distance, builder));
        } else if (find_property(entities.front(), "_sunlight") == nullptr) {
            set_property(entities.front(), "_sunlight", concat(sun_strength));
            set_property(entities.front(), "_sunlight_mangle", mangle_text(lamp, builder));
            set_property(entities.front(), "_sunlight_color", color_text(*lamp.light));
        } else {
            continue;
        }
        set_default(entities.front(), "_minlight", concat(ambient_strength));  // in place of a viewer's surroundings
    }
}

}  // namespace levelc::model_reader
