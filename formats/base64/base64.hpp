// Bytes as text, by RFC 4648.
#pragma once

#include <string>
#include <string_view>

namespace levelc::base64 {

std::string encode(std::string_view bytes);

}  // namespace levelc::base64
