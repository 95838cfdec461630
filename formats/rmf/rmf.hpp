// The Rich Map Format of Worldcraft, and of Hammer up to 3.5.
#pragma once

#include "formats/hammer/document.hpp"

namespace levelc::rmf {

bool is_rmf(std::string_view bytes);

/// Versions 0.8, 0.9, 1.4, 1.6, 1.8 and 2.2. Throws Error with the offset.
hammer::Document read(std::string_view bytes, FileId file);

}  // namespace levelc::rmf
