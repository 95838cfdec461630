// What Quake 3 draws, and its light.
#pragma once

#include "plugins/quake/bsp/source.hpp"

namespace levelc::bsp {

/// Fills in the Scene's polygons and its light, once it has its materials.
void add_surfaces(const Source& source, Scene& scene, Context& context);

}  // namespace levelc::bsp
