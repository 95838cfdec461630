// Choosing an exposure from what a player would see.
#pragma once

#include "framework/passes/light/illumination.hpp"

#include <levelc/geometry/views.hpp>

namespace levelc::passes {

/// Further views are not looked at.
inline constexpr std::size_t metered_views = 1500;

/// The gamma, in tenths, that makes the views legible. Exactly 1 if they already are.
double auto_gamma_of(const LitWorld& world, std::span<const Lattice> lattices, std::span<const geometry::View> views,
                     const Target& target, unsigned jobs);

}  // namespace levelc::passes
