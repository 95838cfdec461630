// PNG encoding for writers. Link levelc::png.
#pragma once

#include <levelc/scene.hpp>

#include <string>

namespace levelc::png {

/// Image::png if there is one, so clear that after changing pixels. Up to 256 colours are stored with a palette.
std::string encode(const Image& image);

}  // namespace levelc::png
