// PCX images of 256 colours, which is what the skins of Quake 2's models are.
#pragma once

#include <levelc/context.hpp>

#include <string_view>

namespace levelc::pcx {

/// Reads only the header.
ImageSize size(std::string_view bytes, FileId file = 0);

Image decode(std::string_view bytes, FileId file = 0);

}  // namespace levelc::pcx
