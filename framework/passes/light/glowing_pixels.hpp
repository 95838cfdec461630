// Showing the pixels of a texture that glow, where all that there is to draw with is texture times corner colour.
#pragma once

#include <levelc/scene.hpp>

namespace levelc::passes {

/// The least light of a corner that wears a glowing texture.
inline constexpr double least_glow = 0.75;

/// Puts the mean light of each material that glows into its image, but for the pixels that glow. Returns, for each
/// material, the light that its image now holds and that its corners must leave out; 0 if it does not glow.
/// An image that `must_stay` is left as it is, so that all of it is lit.
std::vector<double> bake_glow_into_images(Scene& scene, const std::vector<char>& must_stay);

}  // namespace levelc::passes
