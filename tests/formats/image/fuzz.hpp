// What the fuzzers of the image formats share.
#pragma once

#include "formats/image/image.hpp"

#include <cstdlib>

namespace levelc::test {

/// An image is refused with an Error, or has the size that its header gave.
template <class Size, class Decode>
void fuzz_image(const Size& size, const Decode& decode) {
    constexpr std::size_t most_pixels = 1 << 18;  // larger ones only slow the search down
    try {
        const ImageSize declared = size();
        if (pixel_count(declared) > most_pixels)
            return;
        const Image image = decode();
        if (image.width != declared.width || image.height != declared.height ||
            image.rgba.size() != 4 * pixel_count(declared))
            std::abort();
    } catch (const Error&) {
        return;
    }
}

}  // namespace levelc::test
