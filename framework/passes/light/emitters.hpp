// Everything in a level that shines from a point: lights, the copies of `_surface` templates, and glowing faces.
#pragma once

#include "framework/passes/light/glows.hpp"
#include "framework/passes/light/walls.hpp"

namespace levelc::passes {

struct Emitter {
    Lamp lamp{};
    double outer_cosine = -1, inner_cosine = -1;  // of its cones, from the axis
    std::optional<Vec3> facing{};                 // of a glowing face, which shines forwards only
    double sideways = 0;                          // the share of that face's light that does not fade with the angle
    double reach = Box::far;
    double radius_squared = 0;  // of a disc as large as its tile of the face
};

/// Those that are on when the level starts.
std::vector<Emitter> emitters_of(const Scene& scene, const game::LightSources& sources, std::span<const Glow> glows,
                                 const Albedo& albedo, const Walls& walls);

/// What arrives if nothing is in the way. `direction` leads from the lamp and has length 1.
double emitted_strength(const Emitter& emitter, const Vec3& direction, double distance);

}  // namespace levelc::passes
