// What Unreal's properties are called, and how they are measured, in Quake.
#pragma once

#include "plugins/common/unreal/bodies.hpp"

namespace levelc::unreal {

/// To a thousandth.
std::string rounded_text(const Vec3& v);

void set_facing_keys(Entity& entity, const Actor& actor);

/// `shines_by_default` is true for Light and its subclasses.
void set_light_keys(Entity& entity, const Actor& actor, bool shines_by_default, double scale);

/// Whether a mover turns, and does not slide, on its way to its last key frame.
bool turns(const Actor& actor);

/// Makes a mover a `func_door` or `func_door_rotating` that goes from where it stands to its last key frame.
void set_door_keys(Entity& entity, const Actor& actor, const Body& body, double scale);

}  // namespace levelc::unreal
