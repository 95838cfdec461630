// The points that show which space is inside a level.
#pragma once

#include "framework/passes/brushes/space.hpp"

namespace levelc::passes {

/// How deep an entity may be sunk into a floor, wall or ceiling and still stand for the room in front of it.
inline constexpr int deepest_sunk_seed = 8;

struct Seed {
    Index entity = 0;
    /// Its origin; for one in a wall, the nearest open points along the axes, of which one is the room that was meant.
    std::vector<Vec3> places{};
    bool in_wall = false;
};

/// One for each point entity with an origin. One that is buried too deep gets a note in place of that.
std::vector<Seed> seeds_of(const Scene& scene, const CutSolids& level, Diagnostics& diagnostics);

}  // namespace levelc::passes
