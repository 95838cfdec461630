// The profile's `game.light`: how a game's compiler treats light as a whole. docs/games.md explains the fields.
#pragma once

#include "framework/game/families.hpp"

namespace levelc::game {

/// Lists of keys and names are separated by spaces.
struct LightModel {
    double range = 0.5;  // multiplies a total of light; a product of 128 shows a texture unchanged
    double gamma = 1;
    double cutoff = 0;  // the light of a lamp or a face ends where it has faded to this
    double minimum_scale = 1;
    std::string minimum_keys{}, minimum_color_keys{}, ambient_keys{}, shadow_keys{};

    double bounces = 0, bounce_scale = 1, bounce_color = 0, bounce_nearest = 0, reflect_gamma = 1;

    double flag_glow = 1, shader_glow = 1, backsplash = 0, backsplash_distance = 0, texture_glow = 1;
    std::string texture_light_files{}, glow_suffixes{};
    double first_fullbright = 256;

    std::string ignored_world_keys{}, ignored_brush_keys{}, ignored_sun_keys{}, ignored_lamp_keys{};
    std::string ignored_shader_keywords{};
};

/// What all the rules that hold in a family come to. Throws Error for a fault in any rule.
LightModel light_model_of(const Value& rules, std::string_view family);

}  // namespace levelc::game
