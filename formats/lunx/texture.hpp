// Images in the DS's texture formats.
#pragma once

#include <levelc/image.hpp>

#include "formats/lunx/file.hpp"

#include <optional>
#include <span>
#include <vector>

namespace levelc::lunx {

/// The values are those of TEXIMAGE_PARAM.
enum class Format : std::uint8_t { a3i5 = 1, colors_4 = 2, colors_16 = 3, colors_256 = 4, compressed = 5, direct = 7 };

inline constexpr std::uint32_t smallest_side = 8, largest_side = 1024;

struct Texture {
    Format format = Format::direct;
    ImageSize size{};
    bool has_holes = false;
    Words texels{};
    Words palette{};         // padded to 16 bytes
    Words block_palettes{};  // if compressed: half a word for each block of 4 by 4 texels, which says where its colours
                             // are
};

/// As a profile spells it.
std::string_view name_of(Format format);
std::optional<Format> format_named(std::string_view name);

/// Not counting the palette.
std::size_t texel_bytes(Format format, ImageSize size);

/// To five bits a channel, red lowest.
std::uint16_t to_rgb15(double red, double green, double blue);

// From here on, an image's sides must be powers of two in range.

/// The smallest format that loses nothing but the low bits of each channel; `a3i5` if there is partial transparency.
Format fitting_format(const Image& image);

/// Except in `a3i5`, a texel is a hole if it is less than half opaque.
Texture encode_texture(const Image& image, Format format);
Image decode_texture(const Texture& texture);

/// The mean squared difference of the channels; a colour that `wanted` has clear counts for nothing. The sides of `got`
/// are those of `wanted`, or those halved any number of times.
double error_between(const Image& wanted, const Image& got);

/// For each format, the error between the image and its texture. Most are found without making that.
std::vector<double> encoding_errors(const Image& image, std::span<const Format> formats);

/// TEXIMAGE_PARAM for a repeating texture at address 0.
std::uint32_t texture_parameters(const Texture& texture);
inline constexpr std::uint32_t repeats_both_ways = 3U << 16U;

inline Format format_in(std::uint32_t parameters) { return static_cast<Format>(parameters >> 26U & 7U); }
inline ImageSize size_in(std::uint32_t parameters) {
    return {8U << (parameters >> 20U & 7U), 8U << (parameters >> 23U & 7U)};
}

/// A texture of a file that levelc wrote, as video memory will hold it.
Texture stored_texture(const lunx_level& level, std::uint32_t index);

}  // namespace levelc::lunx
