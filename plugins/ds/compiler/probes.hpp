// From the Scene's light grid to the probes that lunx_light_at blends.
#pragma once

#include "formats/lunx/file.hpp"

#include <levelc/scene.hpp>

namespace levelc::lunx {

/// A buried probe takes one bit, and any other a word. It adds nothing for a grid that a .lunx cannot hold.
void add_probes(Level& level, const LightProbeGrid& grid);

}  // namespace levelc::lunx
