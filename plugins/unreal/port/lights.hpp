// Unreal's lamps and ambient light, in the keys of Quake's light tools.
#pragma once

#include "plugins/unreal/port/port.hpp"

namespace levelc::unreal {

/// Light or, going by its name, a subclass; but not the two lamps that a player picks up.
bool is_lamp(const Actor& actor);

/// `light` is 0 for an actor that does not shine.
void set_light_keys(Entity& entity, const Actor& actor, double scale);

/// Any actor can shine in Unreal, but in Quake it takes a light beside it.
void add_glow(Port& port, const Actor& actor, const Vec3& location);

/// Quake has one least light for a whole level, so that is the ambient light of the zone with the most actors. A
/// brighter zone gets a light that raises all that it can see to the zone's own.
void add_ambient_light(Port& port, std::span<const Actor> actors);

}  // namespace levelc::unreal
