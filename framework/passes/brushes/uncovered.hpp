// What other brushes leave uncovered of each face.
#pragma once

#include "framework/passes/brushes/faces.hpp"

#include <levelc/geometry/box_tree.hpp>

namespace levelc::passes {

struct Uncovered {
    Remains open{};  // not inside, against or overruled by another brush of its model
    /// Of a face that seals: what other sealing brushes leave, if that is more than `open`.
    Remains sealing{};
    bool contested = false;  // some of what it lost is not buried in solid, and would show
};

/// The face may have taken `open` over as its own remains.
inline std::span<const geometry::Winding> uncovered_pieces(const Face& face, const Uncovered& left) {
    return pieces_of(face, left.open ? left.open : face.remains);
}

/// The brushes of a level, with what is exposed of them.
struct CutSolids {
    std::span<const Solid> solids;
    const geometry::BoxTree& tree;
    std::span<const Face> faces;
    std::span<const Uncovered> uncovered;
};

geometry::BoxTree tree_of(std::span<const Solid> solids);

/// One for each face. `tree` holds the bounds of `solids`, which the faces point into.
/// Nothing if the brushes overlap, or cut each other up, far more than those of any real level.
std::optional<std::vector<Uncovered>> uncover_faces(std::span<const Face> faces, std::span<const Solid> solids,
                                                    const geometry::BoxTree& tree, unsigned jobs);

/// For each face that was cut and has something left: the most of it that could be drawn without changing the picture.
/// That is all of it, less what is contested or lies in a solid that `is_see_through`.
std::vector<Remains> whole_faces(const CutSolids& level, std::span<const char> is_see_through, unsigned jobs);

}  // namespace levelc::passes
