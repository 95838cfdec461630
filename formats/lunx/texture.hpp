// Images in the DS's texture formats.
#pragma once

#include <levelc/context.hpp>

#include "formats/lunx/file.hpp"

namespace levelc::lunx {

/// The values are those of TEXIMAGE_PARAM.
enum class Format : std::uint8_t { a3i5 = 1, colors_4 = 2, colors_16 = 3, colors_256 = 4, direct = 7 };

inline constexpr std::uint32_t smallest_side = 8, largest_side = 1024;

struct Texture {
    Format format = Format::direct;
    ImageSize size{};
    bool has_holes = false;
    Words texels{};
    Words palette{};  // padded to 16 bytes
};

/// To five bits a channel, red lowest.
std::uint16_t to_rgb15(double red, double green, double blue);

/// Each texel becomes the mean of the area that it covers.
Image resized(const Image& image, ImageSize size);

/// The smallest format that loses nothing but the low bits of each channel; `a3i5` if there is partial transparency.
Format fitting_format(const Image& image);

/// The sides must be powers of two in range. Except in `a3i5`, a texel is a hole if it is less than half opaque.
Texture encode_texture(const Image& image, Format format);
Image decode_texture(const Texture& texture);

/// TEXIMAGE_PARAM for a repeating texture at address 0.
std::uint32_t texture_parameters(const Texture& texture);

}  // namespace levelc::lunx
