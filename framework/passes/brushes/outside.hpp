// Finding the space that no player can reach.
#pragma once

#include "framework/passes/brushes/empty_rooms.hpp"

namespace levelc::passes {

struct WorldFlood {
    bool sealed = false;
    std::vector<Vec3> leak_trail{};  // as Scene::leak_trail
    EmptyRooms empty_rooms{};
    Outside outside = Outside::unused;
};

/// Floods the world from its point entities. If that stays inside, and holds a player's start or spans the level,
/// clears `seen` on the leaves that it never reaches. Otherwise says why not; of a leak with an error and a trail, if
/// `require_seal`.
WorldFlood flood_world(Space& space, const Scene& scene, const CutSolids& level, bool require_seal, Run& run);

/// A note, or with `require_seal` an error.
void report_unsealed(SourcePos origin, const std::string& reason, bool require_seal, Run& run,
                     std::optional<Vec3> place = {});

}  // namespace levelc::passes
