// Gathering the faces that one polygon could stand in for.
#pragma once

#include "framework/passes/brushes/faces.hpp"

namespace levelc::passes {

/// Faces of one record that lie near each other on one plane and show the same texels there, in file order.
using Sheet = std::vector<const Face*>;

/// Every kept face that has something left is in exactly one. Sheets are in the order of their first faces.
/// Mappings count as the same if they differ by multiples of the material's period.
std::vector<Sheet> gather_sheets(std::span<const Face> faces, const Scene& scene, std::span<const Vec2> periods);

}  // namespace levelc::passes
