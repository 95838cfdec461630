// Which polygons shine, and how brightly.
#pragma once

#include "framework/game/lamps.hpp"
#include "framework/passes/light/albedo.hpp"

namespace levelc::passes {

struct Glow {
    double flag_value = 0;                      // of a face with Quake 2's flag `light`
    const game::TextureLight* light = nullptr;  // of one that shines by its texture
    Vec3 radiance{};                            // as that light's, with the tint of the texture
    double reach = Box::far;                    // of that light
    Vec3 own{};  // the least total on the polygon itself, which no emitter of its own reaches
};

/// One for each polygon. They refer to `sources`.
std::vector<Glow> glows_of(const Scene& scene, const game::LightSources& sources, const Albedo& albedo);

/// A sky is too large for emitters, so rays that end on it collect its radiance.
inline bool is_glowing_sky(const Polygon& polygon, const Glow& glow) {
    return polygon.look == Look::sky && glow.light != nullptr;
}

/// What a ray of this length collects from the polygon that it ends on.
inline Vec3 sky_radiance(const Polygon& polygon, const Glow& glow, double distance) {
    return is_glowing_sky(polygon, glow) && distance < glow.reach ? glow.radiance : Vec3{};
}

}  // namespace levelc::passes
