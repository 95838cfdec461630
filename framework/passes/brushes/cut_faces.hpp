// The pieces that a compiler has left of a level's faces, as faces again, so that the cover can undo its cuts.
#pragma once

#include "framework/passes/brushes/faces.hpp"

namespace levelc::passes {

/// The faces point into the other members, so it can be moved but not copied.
struct CutFaces {
    std::vector<Solid> owners{};  // by entity; they have no shape and no brush, and only say what moves together
    std::vector<geometry::Facet> facets{};
    std::vector<BrushFace> sources{};
    std::vector<Face> faces{};
};

/// Takes from the mesh the polygons to which a reader has given a Polygon::whole. Neighbours in the mesh that have one
/// number get one texture mapping, where it fits them.
CutFaces take_cut_faces(Scene& scene);

}  // namespace levelc::passes
