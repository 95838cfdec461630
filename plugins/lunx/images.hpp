// Changes to a source image before it becomes a texture.
#pragma once

#include <levelc/scene.hpp>

namespace levelc::lunx {

/// A side below the hardware's least is repeated, which leaves the texel coordinates as they are.
Image tiled_to_smallest(const Image& image);

/// A Quake sky is two squares: clouds on black, and what lies behind them. Both become the one on top of the other.
Image with_sky_layers_joined(const Image& image);

}  // namespace levelc::lunx
