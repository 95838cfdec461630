// Gathering the faces that one polygon could stand in for.
#pragma once

#include "framework/passes/brushes/faces.hpp"

namespace levelc::passes {

/// A face, or some of the pieces of one that has very many.
struct Fragment {
    const Face* face = nullptr;
    std::span<const geometry::Winding> pieces{};  // hold all that can be seen of it
    std::span<const geometry::Winding> whole{};   // the most that may be drawn; `pieces` if there is no choice
};

/// Fragments of one record that lie near each other on one plane and show the same texels there, in file order.
using Sheet = std::span<const Fragment>;

struct Sheets {
    std::vector<Fragment> fragments{};
    std::vector<Sheet> all{};  // into `fragments`, in the order of their first faces
};

/// Every piece of every kept face is in exactly one sheet. `whole_faces` is as in Spaces, for the first faces.
/// Mappings count as the same if they differ by multiples of the material's period.
Sheets gather_sheets(std::span<const Face> faces, std::span<const Remains> whole_faces, const Scene& scene,
                     std::span<const Vec2> periods, unsigned jobs);

}  // namespace levelc::passes
