// The Valve Map Format, which Hammer 4 and its heirs save for the Source engine.
#pragma once

#include "formats/hammer/document.hpp"

namespace levelc::vmf {

bool is_vmf(std::string_view bytes);

/// Throws Error with the line.
hammer::Document read(std::string_view bytes, FileId file);

}  // namespace levelc::vmf
