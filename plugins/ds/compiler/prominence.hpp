// How much of the screen each picture takes in play, and how finely it shows.
#pragma once

#include "plugins/ds/compiler/pictures.hpp"

#include <array>

namespace levelc::lunx {

/// Shares of the screen, by how large the picture appears: in element k, one repeat covers fewer than 2^k pixels, and
/// at least half as many. A texture of 2^k texels is as good there as any larger one. The last takes all that is
/// larger.
using Prominence = std::array<double, 22>;

/// One for each picture.
std::vector<Prominence> measure_prominence(const Pictures& pictures, const Scene& scene, unsigned jobs);

}  // namespace levelc::lunx
