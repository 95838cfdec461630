// The simplest brush, for readers that build levels out of blocks.
#pragma once

#include <levelc/scene.hpp>

namespace levelc::geometry {

/// Six faces with one material, mapped as an editor maps a new brush. It belongs to entity 0.
Brush box_brush(const Box& box, Index material = 0, SourcePos origin = {});

}  // namespace levelc::geometry
