// Choosing an exposure from what a player would see.
#pragma once

#include "framework/passes/light/illumination.hpp"

#include <levelc/geometry/views.hpp>

namespace levelc::passes {

/// The gamma, in tenths, that makes the views legible. Exactly 1 if they already are.
double auto_gamma_of(const LitWorld& world, std::span<const Lattice> lattices, std::span<const geometry::View> views,
                     const Target& target);

}  // namespace levelc::passes
