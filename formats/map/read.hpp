// From the bytes of a .map file to its records.
#pragma once

#include "formats/map/document.hpp"

#include <string_view>

namespace levelc::map {

/// Reads any Quake-family dialect. Throws Error at the first fault. Neither result nor error depends on `jobs`.
Document read(std::string_view bytes, FileId file, unsigned jobs = 1);

}  // namespace levelc::map
