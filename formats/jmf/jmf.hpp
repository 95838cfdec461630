// The map format of J.A.C.K., once called Jackhammer.
#pragma once

#include "formats/hammer/document.hpp"

namespace levelc::jmf {

bool is_jmf(std::string_view bytes);

/// Versions 121 and 122. Throws Error with the offset.
hammer::Document read(std::string_view bytes, FileId file);

}  // namespace levelc::jmf
