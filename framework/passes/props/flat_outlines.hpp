// Joins polygons that lie side by side in one plane, so that they need fewer hulls.
#pragma once

#include <levelc/geometry/winding.hpp>
#include <levelc/scene.hpp>

namespace levelc::passes {

struct FlatOutline {
    geometry::Winding corners{};
    const Polygon* first = nullptr;  // of those that it stands for, which all have its plane, entity and material
};

/// Convex outlines that cover exactly what the polygons cover.
std::vector<FlatOutline> flat_outlines(std::span<const Polygon* const> polygons);

}  // namespace levelc::passes
