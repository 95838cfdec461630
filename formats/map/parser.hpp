// The grammar of a .map file. The dialect is decided face by face.
#pragma once

#include "formats/map/document.hpp"

#include <string_view>

namespace levelc::map {

/// A stretch of a file that can be parsed alone. A cut lies between two brushes of one entity.
struct Part {
    std::string_view text{};
    bool cut_before = false, cut_after = false;
    std::size_t of = 1;  // how many parts share the limits
};

struct ParsedPart {
    Document document{};  // after a cut, its first entity continues the previous part's last
    std::uint32_t line_breaks = 0;
};

/// Lines count from the start of the part. Throws Error.
ParsedPart parse_part(const Part& part, FileId file);

}  // namespace levelc::map
