// Working out the light at every sample.
#pragma once

#include "framework/passes/common/run.hpp"
#include "framework/passes/light/direct.hpp"
#include "framework/passes/light/glimpses.hpp"

namespace levelc::passes {

/// A level as light meets it.
struct LitWorld {
    const Scene& scene;
    const LightKeys& keys;
    const Albedo& albedo;
    const Walls& walls;
    const Shadows& shadows;
    const DirectLight& direct;
    std::span<const Glow> glows;  // for each polygon
    bool has_glowing_sky;
};

/// A colour for each sample, as Lattice::first_sample numbers them.
using SampleColors = std::vector<Vec3>;

/// Sets the factor of every open sample. There is a lattice for each of the Scene's polygons.
/// Returns the light that the samples reflect, which is nothing without bounces.
SampleColors illuminate(const LitWorld& world, std::span<Lattice> lattices, const GlimpseFinder& finder, Run& run);

}  // namespace levelc::passes
