// One source brush, which may be concave, open, inside out or flat, as convex pieces.
#pragma once

#include "plugins/unreal_csg/workshop.hpp"

namespace levelc::csg {

struct Shape {
    std::vector<Winding> polygons{};  // as in the source
    std::vector<Patch> faces{};       // the same, flat and convex, then fillers across any holes
};

/// `paints` are those of its polygons.
Shape make_shape(std::span<const Index> paints, Workshop& workshop);

/// Convex pieces that do not overlap and together fill the space that the polygons wind around. None for a sheet.
std::vector<Polyhedron> convex_pieces(const Shape& shape, Workshop& workshop);

/// The pieces' facets with the paint of the shape's faces. Those between two pieces are among them.
std::vector<Patch> painted_facets(const Shape& shape, std::span<const Polyhedron> pieces, Workshop& workshop);

/// A cell one or two units thick behind a patch, and the patch's twin on the far side of it.
struct Slab {
    Polyhedron cell;
    Patch back;
};
std::optional<Slab> slab_behind(const Patch& patch, Workshop& workshop);

}  // namespace levelc::csg
