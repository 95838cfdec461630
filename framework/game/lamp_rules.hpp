// The profile's `game.lamps`: which entities give light, and of what kind.
#pragma once

#include "framework/game/families.hpp"

namespace levelc::game {

enum class LampKind : std::uint8_t {
    nothing,
    lamp,
    template_lamp,  // is copied over the faces that wear a texture
    sun,
    upper_dome,
    lower_dome,
    texture_light,   // makes the faces near it that wear a texture shine
    texture_lights,  // each of its keys is a texture that shines
};

/// What the rules make of one entity. docs/games.md explains the fields.
struct LampTraits {
    LampKind kind = LampKind::nothing;
    std::optional<Falloff> falloff{};  // nothing leaves it to the keys `delay` and `wait`
    bool aims = false, starts_off = false, normalized = false, sky_like_sun = false;
    double strength = 300, scale = 1, power = 1, color_gamma = 1, nearest = 0;
    double angle_scale = -1;  // below 0 leaves it to the keys
    double cone = 40, radius = 0, sky_scale = 1;
    std::string scale_key{}, fade_key{}, sky_key = "diffuse_light";
};

/// A rule without classes holds only for an entity that an earlier rule has named by its class.
struct LampRule {
    GameScope scope{};
    std::vector<std::string> classes{}, keys{};
    std::uint32_t spawnflags = 0;
    Value effect{};
};

std::vector<LampRule> parse_lamp_rules(const Value& rules);

LampTraits lamp_traits(const Entity& entity, std::span<const LampRule> rules, std::string_view family);

}  // namespace levelc::game
