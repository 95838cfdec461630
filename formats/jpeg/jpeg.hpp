// JPEG images, in colour or grey. Colour profiles and Exif orientation are ignored.
#pragma once

#include <levelc/context.hpp>

#include <string_view>

namespace levelc::jpeg {

/// Reads only the header.
ImageSize size(std::string_view bytes, FileId file = 0);

Image decode(std::string_view bytes, FileId file = 0);

/// The file less its metadata, such as where a photograph was taken; empty if some viewers could not show it.
/// Throws Error if it is damaged.
std::string copy(std::string_view bytes, FileId file = 0);

/// Always, if the header can be read.
bool is_opaque(std::string_view bytes);

}  // namespace levelc::jpeg
