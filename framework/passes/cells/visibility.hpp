// Which rooms can be seen from which.
#pragma once

#include "framework/passes/cells/bits.hpp"
#include "framework/passes/cells/rooms.hpp"
#include "framework/passes/common/run.hpp"

namespace levelc::passes {

/// For each room, the cells from which it may be visible. It never leaves one out.
std::vector<Bits> find_watchers(const Rooms& rooms, std::span<const Index> cell_of_room, std::size_t cell_count,
                                Run& run);

}  // namespace levelc::passes
