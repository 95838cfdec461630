// All that shines in a level, from the keys of its entities and the formulas of light compilers. It is in map units.
#pragma once

#include "framework/game/lamp_rules.hpp"

namespace levelc::game {

/// Light from half of the sky, shared out over its directions.
struct Dome {
    Vec3 color{};  // multiplied by its strength
    bool from_below = false;
    double angle_scale = 0.5;
    std::optional<bool> dirt{};
};

/// A lamp to be copied over every face that has a texture.
struct LampTemplate {
    std::string texture{};
    Lamp lamp{};
    double offset = 2;     // from the face
    bool is_spot = false;  // each copy shines along its face's normal
};

struct LightSources {
    std::vector<Lamp> lamps{};
    std::vector<LampTemplate> templates{};
    std::vector<Sun> suns{};  // the world's first, then those of entities that do not start off
    std::vector<Dome> domes{};
    Vec3 minimum{};      // no total of light is less
    double range = 0.5;  // multiplies the total, of which 128 shows a texture unchanged
};

/// Omitted entities give nothing.
LightSources light_sources_of(const Scene& scene, std::span<const LampRule> rules, std::string_view family);

/// What reaches a surface that squarely faces the lamp, with no regard to a cone. 256 shows a texture unchanged.
double strength_at(const Lamp& lamp, double distance);

}  // namespace levelc::game
