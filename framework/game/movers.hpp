// From the keys of doors, buttons, lifts, trains and rotors to the stops on their ways.
#pragma once

#include "framework/game/mover_rules.hpp"

namespace levelc::game {

/// One for each record that moves. The records must have their bounds, and the Scene must still be in map units.
std::vector<Mover> movers_of(const Scene& scene, std::span<const MoverRule> rules, std::string_view family);

/// How far a box of this size reaches along a direction. A door travels that far, less its lip.
inline double extent_along(const Vec3& size, const Vec3& way) {
    return std::abs(way.x) * size.x + std::abs(way.y) * size.y + std::abs(way.z) * size.z;
}

}  // namespace levelc::game
