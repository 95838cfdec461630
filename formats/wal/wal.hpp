// Quake 2's .wal textures: colour numbers into the game's one palette, and the default flags of a face.
#pragma once

#include <levelc/context.hpp>

#include <array>
#include <string_view>

namespace levelc::wal {

struct Header {
    ImageSize size{};
    std::uint32_t pixels_offset = 0;
    FaceFlags flags{};
};

using Palette = std::array<Color, 256>;

Header read_header(std::string_view bytes, FileId file = 0);

Image decode(std::string_view bytes, const Palette& palette, FileId file = 0);

/// From a PCX image such as colormap.pcx, or from 768 bytes of red, green and blue.
Palette read_palette(std::string_view bytes, FileId file = 0);

/// Each number stands for the grey of that level.
Palette grey_palette();

}  // namespace levelc::wal
