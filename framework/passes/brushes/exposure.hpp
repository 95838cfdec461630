// What other brushes leave uncovered of each face.
#pragma once

#include "framework/passes/brushes/faces.hpp"

#include <levelc/geometry/box_tree.hpp>

namespace levelc::passes {

struct Exposure {
    Remains open{};  // not inside, against or overruled by another brush of its model
    /// Of a face that seals: what other sealing brushes leave, if that is more than `open`.
    Remains sealing{};
};

/// One for each face. `tree` holds the bounds of `solids`, which the faces point into.
/// Nothing if the brushes overlap, or cut each other up, far more than those of any real level.
std::optional<std::vector<Exposure>> expose_faces(std::span<const Face> faces, std::span<const Solid> solids,
                                                  const geometry::BoxTree& tree, unsigned jobs);

}  // namespace levelc::passes
