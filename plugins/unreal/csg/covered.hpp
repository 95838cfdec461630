// Removing the brushes that merging has made needless.
#pragma once

#include "plugins/unreal/csg/painting.hpp"

namespace levelc::csg {

/// Removes each brush of `groups` that the others cover, except one that is alone in its group.
void drop_covered(std::span<std::vector<ConvexBrush>* const> groups, CsgState& state);

}  // namespace levelc::csg
