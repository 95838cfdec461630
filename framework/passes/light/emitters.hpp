// Everything in a level that shines from a point: lights, the copies of `_surface` templates, and glowing faces.
#pragma once

#include "framework/game/lamps.hpp"
#include "framework/passes/light/albedo.hpp"
#include "framework/passes/light/walls.hpp"

namespace levelc::passes {

struct Emitter {
    Lamp lamp{};
    double outer_cosine = -1, inner_cosine = -1;  // of its cones, from the axis
    std::optional<Vec3> facing{};                 // of a glowing face, which shines forwards only
};

/// Those that are on when the level starts.
std::vector<Emitter> emitters_of(const Scene& scene, const game::LightSources& sources, const Albedo& albedo,
                                 const Walls& walls);

/// The value of a face with Quake 2's flag `light`, for the polygon that came from it; otherwise 0.
double glow_of(const Scene& scene, const Polygon& polygon);

bool has_glowing_faces(const Scene& scene);

/// What arrives if nothing is in the way. `direction` leads from the lamp and has length 1.
double emitted_strength(const Emitter& emitter, const Vec3& direction, double distance);

}  // namespace levelc::passes
