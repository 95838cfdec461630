// Which rooms can be seen from which.
#pragma once

#include <levelc/context.hpp>

#include "framework/scenery/bits.hpp"
#include "framework/scenery/rooms.hpp"

namespace levelc::scenery {

/// For each room, the cells from which it may be visible. It never leaves one out.
std::vector<Bits> find_watchers(const Rooms& rooms, std::span<const Index> cell_of_room, std::size_t cell_count,
                                Context& context);

}  // namespace levelc::scenery
