// From the many cells that cutting leaves to few brushes that a mapper can edit.
#pragma once

#include "plugins/unreal/csg/painting.hpp"

namespace levelc::csg {

/// Joins cells whose union is convex.
std::vector<Polyhedron> join_cells(std::vector<Polyhedron> cells, CsgState& state);

enum class Growth : std::uint8_t {
    never,     // the brushes fill exactly what the cells did
    in_solid,  // they may also fill any space that the surface, which must be closed, has behind it
};

/// Paints the cells, merges them as far as their paint allows, and thickens slivers if they may grow.
std::vector<ConvexBrush> make_brushes(std::vector<Polyhedron> cells, const FragmentIndex& surface, Growth growth,
                                      CsgState& state);

}  // namespace levelc::csg
