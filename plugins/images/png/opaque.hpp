// Telling whether a PNG uses its alpha channel.
#pragma once

#include <string_view>

namespace levelc::png {

/// True only if every pixel is. Much quicker than decoding; false for the rare kinds that it cannot judge.
bool is_opaque(std::string_view bytes);

}  // namespace levelc::png
