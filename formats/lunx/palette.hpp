// Choosing few colours for an image.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace levelc::lunx {

struct Indexed {
    std::vector<std::uint16_t> palette{};
    std::vector<std::uint8_t> indices{};  // one for each pixel
};

/// Takes 15-bit colours, and is exact if they are no more than `most`, which is at most 256.
Indexed reduce_colors(std::span<const std::uint16_t> pixels, std::size_t most);

}  // namespace levelc::lunx
