// What the keys of the world and of brush entities, together with the profile, say about how light behaves.
// Those of the lamps themselves are read in framework/game.
#pragma once

#include "framework/game/lamps.hpp"
#include "framework/passes/light/options.hpp"

namespace levelc::passes {

/// Ambient occlusion, as Quake's mappers call it.
struct DirtKeys {
    bool allowed = true;  // if not, no key turns it on
    bool by_default = false;
    double depth = 128, scale = 1, gain = 1;
    double angle = 88;  // degrees from the normal, within which walls count
};

/// Whether dirt darkens a light that has this `_dirt` of its own.
inline bool is_dirty(const DirtKeys& dirt, std::optional<bool> own) {
    return dirt.allowed && own.value_or(dirt.by_default);
}

struct BounceKeys {
    int count = 0;
    double scale = 1;
    double color_scale = 0;  // 0 reflects grey, 1 the texture's colour
    double nearest = 128;    // what is nearer gives only as much as it would from this far, so that corners do not glow
    double reflect_gamma = 1;  // a texture reflects its colour to this power
};

/// For the faces of one entity.
struct FaceKeys {
    Vec3 minimum{};  // never less than the world's
    bool casts_shadow = true, takes_dirt = true, reflects = true;
    bool ignores_lights = false;
};

struct LightKeys {
    DirtKeys dirt{};
    BounceKeys bounce{};
    Vec3 minimum{}, ambient{};  // the world's
    bool minimum_is_dirty = false;
    double range = 0.5, most = 255, gamma = 1;  // a lightmap holds the total times `range`, up to `most`
    double brightness = 1, darkest = 0;         // the profile's, as factors
    std::vector<FaceKeys> faces{};              // for each entity
};

LightKeys light_keys_of(const Scene& scene, const game::LightSources& sources, const LightOptions& options);

/// What multiplies the texture under a total of light: from 0, through 1 for a lightmap's 128, to 2.
Vec3 factor_for(const LightKeys& keys, const Vec3& total);

/// With `light.brightness` and `light.minimum`.
Vec3 as_profile_asks(const LightKeys& keys, const Vec3& factor);

/// Sky and liquids do not.
bool stops_light(const Scene& scene, const Polygon& polygon);

/// Sky and unlit materials show their texture unchanged.
bool takes_light(const Scene& scene, const Polygon& polygon);

}  // namespace levelc::passes
