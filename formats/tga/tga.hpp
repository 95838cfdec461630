// Truevision TGA images: true colour, grey or with a palette, plain or run-length encoded.
#pragma once

#include <levelc/context.hpp>

#include <string_view>

namespace levelc::tga {

/// Reads only the header.
ImageSize size(std::string_view bytes, FileId file = 0);

Image decode(std::string_view bytes, FileId file = 0);

/// With 32 bits a pixel, top row first.
std::string encode(const Image& image);

/// Whether the header leaves no room for alpha.
bool is_opaque(std::string_view bytes);

}  // namespace levelc::tga
