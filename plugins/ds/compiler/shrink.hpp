// Making an image smaller by powers of two, as each texture is many times over.
#pragma once

#include <levelc/image.hpp>

namespace levelc::lunx {

/// The pixels that `resized` gives. It is far quicker for an opaque image whose sides are halved any number of times.
Image shrunk(const Image& image, ImageSize size);

/// With the longer side halved, or else the height.
constexpr ImageSize halved(ImageSize size) {
    return size.width > size.height ? ImageSize{size.width / 2, size.height} : ImageSize{size.width, size.height / 2};
}

/// Halves a texture's image again and again, down to the smallest size, and gives each step's `error_between`.
std::vector<double> halving_errors(const Image& image);

}  // namespace levelc::lunx
