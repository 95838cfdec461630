// From a solid's displacements to triangles.
#pragma once

#include "formats/hammer/document.hpp"

namespace levelc::hammer {

/// The triangles that the game draws and collides with; they have no entity yet. A displacement on a face that does
/// not have four corners gets a warning, and none.
std::vector<Polygon> displaced_triangles(const Solid& solid, Diagnostics& diagnostics);

}  // namespace levelc::hammer
