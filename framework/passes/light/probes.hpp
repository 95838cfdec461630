// The light in open space, for what moves.
#pragma once

#include "framework/passes/light/illumination.hpp"

namespace levelc::passes {

/// A grid over the level's polygons, with about `spacing` map units between its probes, or more in a large level.
LightProbeGrid probe_light(const LitWorld& world, const GlimpseFinder& finder, const SampleColors& reflected,
                           double spacing, Run& run);

/// The same from the light on the lattices alone, for a level that brought its light.
LightProbeGrid probe_walls(const LitWorld& world, std::span<const Lattice> lattices, const GlimpseFinder& finder,
                           double spacing, Run& run);

}  // namespace levelc::passes
