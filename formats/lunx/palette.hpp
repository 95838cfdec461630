// Choosing few colours for an image.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace levelc::lunx {

/// Stands among 15-bit colours for a pixel that has none, such as a hole.
inline constexpr std::uint16_t no_color = 1U << 15U;

struct Shade {
    std::uint16_t color = 0;
    std::uint32_t count = 0;  // of pixels
};

struct Histogram {
    std::vector<Shade> shades{};          // each colour once, in the order of their first pixels
    std::vector<std::uint16_t> places{};  // for each pixel, its shade counted from 1, or 0 if it has no colour
    bool has_holes = false;               // some pixel has none
};

Histogram histogram_of(std::vector<std::uint16_t> pixels);

struct Indexed {
    std::vector<std::uint16_t> palette{};
    std::vector<std::uint8_t> indices{};  // for each shade or pixel that was given, the nearest colour of the palette
};

/// Is exact if the shades are no more than `most`, which is at most 256.
Indexed reduce_shades(std::span<const Shade> shades, std::size_t most);

/// The same for several palettes, which share much of the work. `sizes` ascend.
std::vector<Indexed> reduce_shades(std::span<const Shade> shades, std::span<const std::size_t> sizes);

/// The same for pixels that all have a colour.
Indexed reduce_colors(std::span<const std::uint16_t> pixels, std::size_t most);

}  // namespace levelc::lunx
