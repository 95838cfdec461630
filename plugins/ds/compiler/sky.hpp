// The shells around the eye that show a sky at infinity.
#pragma once

#include "plugins/ds/compiler/batches.hpp"

namespace levelc::lunx {

/// Adds the batches of each sky, and points the surfaces and the backdrop at them. `haze` is a picture, or none.
void add_skies(Level& level, Batcher& batcher, const Pictures& pictures, std::span<const TextureFit> fits, Index haze,
               const Scene& scene);

}  // namespace levelc::lunx
