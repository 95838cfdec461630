// From the corners that an editor saves to the planes that a brush is made of.
#pragma once

#include "formats/hammer/document.hpp"

namespace levelc::hammer {

/// Faces whose planes pass through the solid's own corners, so that no corner moves. A face that is not flat becomes
/// several. Warns of a solid that is not convex, which no planes can give.
std::vector<BrushFace> brush_faces_of(const Solid& solid, Diagnostics& diagnostics);

}  // namespace levelc::hammer
