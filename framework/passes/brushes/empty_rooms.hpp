// Sealed rooms that hold no entity. They are left out, but never without a word.
#pragma once

#include "framework/passes/brushes/passages.hpp"
#include "framework/passes/common/run.hpp"

namespace levelc::passes {

struct EmptyRooms {
    std::vector<Vec3> places{};    // one in each room
    std::vector<Index> of_leaf{};  // the room that a leaf is in, or none
};

/// `is_lost` marks the open leaves that neither an entity nor the outside reaches.
EmptyRooms find_empty_rooms(const Space& space, const Passages& passages, std::span<const char> is_lost);

/// A note of each room that has faces to lose. Where a wall between it and the level has no image, that may be a
/// grate, so there is a warning instead. `images` is null if no image would count.
void report_empty_rooms(const EmptyRooms& rooms, const Space& space, const CutSolids& level, const Scene& scene,
                        const ImageLookup* images, Run& run);

}  // namespace levelc::passes
