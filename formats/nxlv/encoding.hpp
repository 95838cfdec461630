// Text back into the encoding that its file had.
#pragma once

#include <levelc/diagnostics.hpp>

#include <string>
#include <string_view>

namespace levelc::nxlv {

struct Decoded {
    std::string text{};      // 8-bit, with no byte-order mark
    std::string encoding{};  // as in Document::encoding
};

/// Throws Error unless `encode` would give the same bytes again.
Decoded decode(std::string_view bytes, FileId file);
std::string encode(std::string text, std::string_view encoding);

}  // namespace levelc::nxlv
