// All that shines in a level, from the keys of its entities and the formulas of light compilers. It is in map units.
#pragma once

#include "framework/game/lamp_rules.hpp"
#include "framework/game/light_model.hpp"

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

/// Faces that wear a texture shine. `radiance` is the total that a surface would get from an endless wall of them.
struct TextureLight {
    std::string texture{};
    Vec3 radiance{};
    bool tinted = false;  // the texture's colour multiplies it, as it does the light that it reflects
    Index entity = none;  // if there is one, its keys narrow the faces down, and the nearest such entity counts
    double backsplash = 0, backsplash_distance = 0;  // the share that shines back at the face, and from how far
    double outer_cone = 180, inner_cone = 180;       // degrees from edge to edge
    double cutoff = 0;                               // the compiler ends a triangle's light where it has faded to this
    double longest_side = 0;                         // of those triangles
};

struct LightSources {
    LightModel model{};  // with the world's `_range` and `_gamma`
    std::vector<Lamp> lamps{};
    std::vector<LampTemplate> templates{};
    std::vector<TextureLight> texture_lights{};  // of those without an entity, the last for a texture counts
    std::vector<Sun> suns{};                     // those that are on when the level begins
    std::vector<Dome> domes{};
    Vec3 minimum{};  // no total of light is less
    Vec3 ambient{};  // adds to every total
};

/// Omitted entities give nothing.
LightSources light_sources_of(const Scene& scene, std::span<const LampRule> rules, const LightModel& model,
                              std::string_view family);

/// "L", "R G B" or "R G B L", as Half-Life's tools take the light of a texture. Nothing for any other text.
std::optional<Vec3> parse_radiance(std::string_view text);

/// What reaches a surface that squarely faces the lamp, with no regard to a cone.
double strength_at(const Lamp& lamp, double distance);

}  // namespace levelc::game
