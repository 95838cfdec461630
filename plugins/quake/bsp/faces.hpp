// The faces of Quake, Half-Life and Quake 2.
#pragma once

#include "plugins/quake/bsp/source.hpp"

#include <levelc/geometry/winding.hpp>

namespace levelc::bsp {

/// Counter-clockwise, and exactly on the face's plane, which stored corners miss by their rounding. Empty for a face
/// that has no area.
geometry::Winding winding_of(const Face& face, const Level& level);

/// Of every instance, as pieces for the cover to join.
std::vector<Polygon> polygons_of_faces(const Source& source);

}  // namespace levelc::bsp
