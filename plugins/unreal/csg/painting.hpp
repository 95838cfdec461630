// Giving each face of a cell the look of the visible surface that lies on it.
#pragma once

#include "plugins/unreal/csg/csg_state.hpp"

namespace levelc::csg {

/// A convex brush in the making.
struct ConvexBrush {
    Polyhedron solid{};
    std::vector<Index> paints{};  // by facet; none where it is not seen
    std::vector<Vec3> corners{};
    bool may_be_overlaid = false;  // its paint can be wrong where a later brush is flush with it
};

ConvexBrush bare_brush(Polyhedron solid);
inline bool is_gone(const ConvexBrush& brush) { return brush.solid.facets.empty(); }

/// Paints the cells, splitting each until none of its faces needs two mappings.
std::vector<ConvexBrush> paint_cells(std::vector<Polyhedron> cells, const FragmentIndex& surface, CsgState& state);

/// The cell as one painted brush; nothing if the surface passes through it, if a face would need two mappings, or
/// if it shows very many fragments.
std::optional<ConvexBrush> paint_if_fitting(Polyhedron cell, const FragmentIndex& surface, CsgState& state);

}  // namespace levelc::csg
