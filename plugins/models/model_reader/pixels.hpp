// What a level cannot ask of its renderer, painted into the image.
#pragma once

#include <levelc/scene.hpp>

namespace levelc::model_reader {

void tint(Image& image, Color color);

/// Makes each pixel opaque if it has `least_alpha`, from 0 to 1, and otherwise clear.
void cut_at(Image& image, double least_alpha);

/// Adds the light of `glow`, which is stretched over the image, times a factor for each channel.
void add_glow(Image& image, const Image& glow, const Vec3& factor);

/// Takes up to `share` of each pixel's alpha away, as far as `map` is red there.
void thin(Image& image, const Image& map, double share);

/// The image with its mirror image to the right of it, below it, or both. Repeating that shows it mirrored in turn.
Image with_mirror_images(Image image, bool across, bool down);

}  // namespace levelc::model_reader
