// PNG images. Samples are taken as they are stored, as editors and engines take them: colour profiles are ignored.
#pragma once

#include <levelc/context.hpp>
#include <levelc/png.hpp>

#include <string>
#include <string_view>

namespace levelc::png {

/// Reads only the header.
ImageSize size(std::string_view bytes, FileId file = 0);

/// Image::png gets the file less its metadata.
Image decode(std::string_view bytes, FileId file = 0);

/// The file less its metadata, with no pixel decoded; empty if its checksums or its header leave any doubt.
std::string copy(std::string_view bytes, FileId file = 0);

}  // namespace levelc::png
