// When two spellings are one name.
#pragma once

#include <string>
#include <string_view>

namespace levelc {

/// In lower case and composed form, so that names which differ only in those compare equal. Bytes that are not UTF-8
/// are read as Windows-1252.
std::string folded(std::string_view name);

}  // namespace levelc
