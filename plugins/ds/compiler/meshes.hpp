// The models that the game draws, with their clips.
#pragma once

#include "plugins/ds/compiler/batches.hpp"

namespace levelc::lunx {

/// Adds a mesh for each clip of each named model, or one if it has none. An entity has its model's first.
void add_meshes(Level& level, Batcher& batcher, const Scene& scene, Diagnostics& diagnostics);

}  // namespace levelc::lunx
