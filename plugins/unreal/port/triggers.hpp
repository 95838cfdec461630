// Triggers, teleporters and the actors that pass events on.
#pragma once

#include "plugins/unreal/port/port.hpp"

namespace levelc::unreal {

/// Adds the entities that do in Quake what the actor does, and returns the first. None if it is no such actor.
Index add_trigger(Port& port, const Actor& actor, const Vec3& location);

}  // namespace levelc::unreal
