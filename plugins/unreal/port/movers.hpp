// Movers as Quake's moving classes.
#pragma once

#include "plugins/unreal/port/port.hpp"

namespace levelc::unreal {

/// Adds the mover with its brushes, and any path and trigger that it needs. None if its brush is unusable.
/// `as_door` leaves only the choice between the two doors.
Index add_mover(Port& port, const Actor& actor, bool as_door);

}  // namespace levelc::unreal
