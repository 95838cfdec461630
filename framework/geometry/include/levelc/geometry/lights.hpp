// The lights that a level's entities describe, with the keys and formulas of Quake's light compilers.
#pragma once

#include <levelc/scene.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace levelc::geometry {

/// The values of the `delay` key.
enum class Falloff : std::uint8_t { linear, inverse, inverse_square, constant, minimum, softened_inverse_square };

/// Positions, directions and lengths are in the Scene's space, after the profile's transform.
struct Light {
    Index entity = 0;
    Vec3 position{};
    Vec3 color{1, 1, 1};  // each from 0 to 1
    double strength = 300;
    Falloff falloff = Falloff::linear;
    double fade = 1;                          // map units of falloff for each unit of distance
    std::optional<Vec3> beam{};               // of a spotlight; of length 1
    double outer_cone = 40, inner_cone = 40;  // degrees from edge to edge
    double angle_scale = 0.5;                 // the share of the light that depends on the angle of incidence
    bool starts_off = false;
    std::optional<bool> dirt{};  // whether dirt darkens it, if that is not left to the world
    double bounce_scale = 1;
};

struct Sun {
    Vec3 direction{};  // of the light's travel; of length 1
    Vec3 color{1, 1, 1};
    double strength = 0;
    double angle_scale = 0.5;
    double penumbra = 0;  // degrees from its middle to its rim
    std::optional<bool> dirt{};
    Index entity = none;  // none for one of the world's keys
};

/// Light from half of the sky, shared out over its directions.
struct Dome {
    Vec3 color{};  // multiplied by its strength
    bool from_below = false;
    double angle_scale = 0.5;
    std::optional<bool> dirt{};
};

/// The world's keys that apply everywhere. Colours are multiplied by their strength.
struct Ambience {
    Vec3 minimum{};
    Vec3 sky_dome{};     // shared out over the upper half of the sky
    double range = 0.5;  // multiplies the total, of which 128 shows a texture unchanged
    double angle_scale = 0.5;
};

/// A light to be copied over every face that has a texture.
struct SurfaceLight {
    std::string texture{};
    Light light{};
    double offset = 2;     // from the face, in map units
    bool is_spot = false;  // each copy shines along its face's normal
};

/// In the order of the entities. Omitted lights, suns, domes and `_surface` templates are left out.
std::vector<Light> lights_of(const Scene& scene);

std::vector<SurfaceLight> surface_lights_of(const Scene& scene);

/// The world's first, then those of entities that do not start off.
std::vector<Sun> suns_of(const Scene& scene);
std::vector<Dome> domes_of(const Scene& scene);

/// The first of `suns_of`.
std::optional<Sun> sun_of(const Scene& scene);
Ambience ambience_of(const Scene& scene);

/// A key of a light compiler, which may be written with or without a leading underscore. `spellings` are separated by
/// spaces, and the first that the entity has counts. Empty if it has none.
std::string_view light_key(const Entity& entity, std::string_view spellings);
double light_number(const Entity& entity, std::string_view spellings, double fallback);
/// Each channel from 0 to 1; white if the key is absent.
Vec3 light_color(const Entity& entity, std::string_view spellings);
/// On above 0, off below, and otherwise left open.
std::optional<bool> light_switch(const Entity& entity, std::string_view spellings);

/// The entity with the world's keys; one without any keys if the Scene has none.
const Entity& world_of(const Scene& scene);

/// What reaches a surface that squarely faces the light, with no regard to a cone. 256 shows a texture unchanged.
double strength_at(const Light& light, double distance);

}  // namespace levelc::geometry
