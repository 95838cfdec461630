// The lights that a level's entities describe, with the keys and formulas of Quake's light compilers.
#pragma once

#include <levelc/scene.hpp>

#include <cstdint>
#include <optional>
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
};

struct Sun {
    Vec3 direction{};  // of the light's travel; of length 1
    Vec3 color{1, 1, 1};
    double strength = 0;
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
};

/// In the order of the entities. Omitted lights and `_surface` templates are left out.
std::vector<Light> lights_of(const Scene& scene);

std::vector<SurfaceLight> surface_lights_of(const Scene& scene);
std::optional<Sun> sun_of(const Scene& scene);
Ambience ambience_of(const Scene& scene);

/// What reaches a surface that squarely faces the light, with no regard to a cone. 256 shows a texture unchanged.
double strength_at(const Light& light, double distance);

}  // namespace levelc::geometry
