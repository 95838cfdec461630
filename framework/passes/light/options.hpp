// The profile keys `light.*`.
#pragma once

#include <levelc/context.hpp>
#include <levelc/target.hpp>

#include <optional>
#include <span>

namespace levelc::passes {

struct LightOptions {
    bool bake = true, rebake = false;
    bool shows_own_light = false;  // the reader's lit faces stay in the Scene, for an inspection
    double brightness = 1;
    double minimum = 0, tolerance = 24;  // out of 255
    double spacing = 64;                 // in map units
    double texel_size = 8;               // likewise
    std::int64_t max_cuts = 6000;
    std::optional<bool> bounce{}, dirt{};  // nothing leaves it to the map's keys
    double grid = 64;                      // between probes, in map units; 0 for none
    Target target{};                       // the writer's, with the profile's budget if it sets one
};

std::span<const Option> light_keys();
LightOptions light_options(Target target, Context& context);

}  // namespace levelc::passes
