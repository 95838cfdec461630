// Which rooms can be seen from which.
#pragma once

#include "framework/passes/cells/bits.hpp"
#include "framework/passes/cells/rooms.hpp"
#include "framework/passes/common/run.hpp"

namespace levelc::passes {

/// Rooms that are taken together, as a cell's are.
struct Groups {
    std::vector<Index> of_room{};
    Index count = 0;
};

/// For each source, the rooms that may be visible from anywhere in it. It never leaves one out.
std::vector<Bits> find_seen_rooms(const Rooms& rooms, const Groups& sources, Run& run);

/// The means over a few of the sources.
struct Trial {
    double steps = 0;         // a measure of time that is the same on every machine
    double hidden_share = 0;  // of the rooms
};

Trial try_visibility(const Rooms& rooms, const Groups& sources, unsigned jobs);

}  // namespace levelc::passes
