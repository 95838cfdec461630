// Finding the space that no player can reach.
#pragma once

#include "framework/passes/brushes/space.hpp"
#include "framework/passes/common/run.hpp"

namespace levelc::passes {

struct WorldFlood {
    bool sealed = false;
    std::vector<Vec3> leak_trail{};         // as Scene::leak_trail
    std::vector<Diagnostic> empty_rooms{};  // a note of each sealed room with no entity, for whoever removes it
};

/// Floods the world from its point entities. If that stays inside, clears `seen` on the leaves that it never
/// reaches. Otherwise says why not: as an error, with a trail, if `require_seal`.
WorldFlood flood_world(Space& space, const Scene& scene, const ExposedSolids& level, bool require_seal, Run& run);

/// A note, or with `require_seal` an error.
void report_unsealed(SourcePos origin, const std::string& reason, bool require_seal, Run& run,
                     std::optional<Vec3> place = {});

}  // namespace levelc::passes
