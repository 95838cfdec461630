// The last pass of the light: how bright the level comes out. See docs/light.md.
#pragma once

#include "framework/passes/common/run.hpp"

#include <levelc/target.hpp>

namespace levelc::passes {

/// Multiplies the light into the corners' colours, and brightens those, the images and the probes as the target asks.
/// `auto_gamma` stands in for a gamma that it leaves open.
void expose(Scene& scene, double auto_gamma, const Target& target, Run& run);

}  // namespace levelc::passes
