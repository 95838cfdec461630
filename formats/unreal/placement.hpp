// Where a brush stands in the world.
#pragma once

#include "formats/unreal/actor.hpp"

namespace levelc::unreal {

/// The actor's polygons in world space: Location + PostScale * Rotation * MainScale * (vertex - PrePivot).
/// They still face outward if that mirrors them. A transform that is unreadable leaves NaN in the vertices.
std::vector<Poly> placed_polygons(const Actor& actor);

}  // namespace levelc::unreal
