// What an image's pixels say about seeing through it.
#pragma once

#include <levelc/options.hpp>
#include <levelc/scene.hpp>

namespace levelc::core {

/// Opaque, a cut-out or translucent. A cut-out's edges may be smoothed, so it can have faint pixels too, but fewer
/// than it has clear ones and fewer than it has solid ones.
Look look_of(const Image& image);

/// Makes holes of the `keys`, which are colours as "red green blue". An image with an alpha of its own stays as it is.
void clear_key_colors(Image& image, const Value& keys);

}  // namespace levelc::core
