// Unreal's values as Quake's keys spell and measure them.
#pragma once

#include "formats/unreal/actor.hpp"

namespace levelc::unreal {

/// Quake's engines cannot load a quote or a final backslash.
std::string safe_text(std::string_view value);

/// To a thousandth, like the next.
std::string rounded_text(const Vec3& v);
void set_number(Entity& entity, std::string_view key, double value);

/// For the keys that Quake replaces with a default if they are 0.
void set_nonzero(Entity& entity, std::string_view key, double value);

/// Does nothing if the value is empty.
void set_text(Entity& entity, std::string_view key, std::string value);

double degrees(double radians);

/// From 0 up to 360.
double within_turn(double degrees);

/// Pitch, yaw and roll in degrees, as Quake's `angles` has them; zero if the rotator is not three sane numbers.
Vec3 quake_angles(const Vec3& rotator);

/// `angle` for the actor's yaw, and `angles` if it also has pitch or roll.
void set_facing_keys(Entity& entity, const Actor& actor);

/// `angle` or `angles` for a direction of travel. No direction counts as up.
void set_direction_keys(Entity& entity, const Vec3& direction);

}  // namespace levelc::unreal
