// One source brush, which may be concave, open, inside out or flat, as convex pieces.
#pragma once

#include "plugins/unreal/csg/csg_state.hpp"

namespace levelc::csg {

struct Shape {
    std::vector<Winding> polygons{};  // as in the source
    std::vector<Fragment> faces{};    // the same, flat and convex, then fillers across any holes
};

/// `paints` are those of its polygons.
Shape make_shape(std::span<const Index> paints, CsgState& state);

/// Convex pieces that do not overlap and together fill the space that the polygons wind around. None for a sheet.
std::vector<Polyhedron> convex_pieces(const Shape& shape, CsgState& state);

/// The pieces' facets with the paint of the shape's faces. Those between two pieces are among them.
std::vector<Fragment> painted_facets(const Shape& shape, std::span<const Polyhedron> pieces, CsgState& state);

/// A cell one or two units thick behind a fragment, and the fragment's twin on the far side of it.
struct Slab {
    Polyhedron cell;
    Fragment back;
};
std::optional<Slab> slab_behind(const Fragment& fragment, CsgState& state);

}  // namespace levelc::csg
