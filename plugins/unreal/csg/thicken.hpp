// Growing slivers into the solid behind them.
#pragma once

#include "plugins/unreal/csg/painting.hpp"

namespace levelc::csg {

/// How far a sliver may grow past its bounds.
inline constexpr double most_thickening = 20;

/// Leaves the brush as it is if it is no sliver, or if growing would change what is seen.
void thicken(ConvexBrush& brush, const FragmentIndex& surface, CsgState& state);

}  // namespace levelc::csg
