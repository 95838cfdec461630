// WebP images, lossy and lossless; not animations.
#pragma once

#include <levelc/context.hpp>

#include <string_view>

namespace levelc::webp {

/// Reads only the header.
ImageSize size(std::string_view bytes, FileId file = 0);

Image decode(std::string_view bytes, FileId file = 0);

/// Whether the header says that there is no alpha.
bool is_opaque(std::string_view bytes);

}  // namespace levelc::webp
