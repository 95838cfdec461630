// The cheapest cover: few polygons that show all that is left of the faces.
#pragma once

#include "framework/passes/space.hpp"

namespace levelc::passes {

/// With `avoid_junctions`, it also shapes the polygons so that mending their cracks costs little.
std::vector<Polygon> cover_faces(std::span<const Face> faces, const Scene& scene, std::span<const Vec2> periods,
                                 const Spaces& spaces, bool avoid_junctions, unsigned jobs);

}  // namespace levelc::passes
