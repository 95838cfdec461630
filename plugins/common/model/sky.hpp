// Quake's sky is one image with two layers side by side: clouds with holes on the left, and what lies behind them on
// the right. A model file has one texture for a face, so the layers are put on top of each other.
#pragma once

#include <levelc/scene.hpp>

namespace levelc::model {

bool is_layered_sky(const Material& material);

/// A square image. The clouds' holes are black, which is colour 0 of the palette, or transparent.
Image flattened_sky(const Image& layers);

}  // namespace levelc::model
