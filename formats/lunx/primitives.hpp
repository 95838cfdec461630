// From convex polygons to the quads, triangles and strips that cost the DS least.
#pragma once

#include "formats/lunx/display_list.hpp"

#include <levelc/vec.hpp>

namespace levelc::lunx {

/// A triangle or a convex quad, counter-clockwise.
struct Piece {
    std::array<Vertex, 4> corners{};
    std::size_t count = 0;
};

/// Cuts a polygon into quads, and triangles where it must. Every corner is used, so that no crack opens, and no piece
/// is flat. Rounding may have dented the outline. Returns false, adding nothing, if that leaves no way to cut it.
bool cut_into_pieces(std::span<const Vertex> outline, const Vec3& normal, std::vector<Piece>& pieces);

/// Joins pieces that share an edge into strips. `order` gets, for each face of the result, the piece that it is.
std::vector<Primitive> join_into_strips(std::span<const Piece> pieces, std::vector<std::size_t>* order = nullptr);

}  // namespace levelc::lunx
