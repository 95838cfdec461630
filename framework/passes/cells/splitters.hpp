// Choosing the planes that divide a level into rooms.
#pragma once

#include "framework/passes/cells/occluders.hpp"

namespace levelc::passes {

double longest_side(const Box& box);

/// Across the middle of the longest side.
Plane halving_plane(const Box& box);

/// The plane to divide a region along; nothing if none of its walls is worth using. It may reorder the walls.
/// Unless `may_be_free`, it is the plane of one of them.
std::optional<Plane> next_plane(const geometry::Polyhedron& region, std::span<Wall> walls, const Occluders& occluders,
                                double cell_size, bool may_be_free);

}  // namespace levelc::passes
