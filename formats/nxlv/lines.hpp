// One line of .nxlv text, as both the parser and the printer see it.
#pragma once

#include <levelc/encoding.hpp>
#include <levelc/text.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace levelc::nxlv {

struct Line {
    enum class Kind : std::uint8_t { skipped, property, open, close };

    Kind kind = Kind::skipped;
    std::string_view text{};          // all of it, with its line end
    std::string_view key{}, value{};  // parts of `text`; a section's key has its `$`

    std::string_view indent() const { return text.substr(0, key.data() - text.data()); }
    std::string_view ending() const { return text.substr(text.find_last_not_of("\r\n") + 1); }
};

/// Stands in an entry's own lines for an inner section, where a CR before it and an LF after it would become one.
inline constexpr std::string_view section_gap = "$GAP\n";

/// Removes the first line from `text`.
inline Line take_line(std::string_view& text) {
    const std::string_view whole = text, content = trimmed(take_text_line(text));
    Line line{.text = whole.substr(0, whole.size() - text.size())};
    if (content.empty() || content.front() == '#')
        return line;

    const std::size_t space = std::min(content.find(' '), content.size());
    line.key = trimmed(content.substr(0, space));
    line.value = trimmed(content.substr(space));
    if (line.key.front() != '$' || line.key.size() == 1)
        line.kind = Line::Kind::property;
    else
        line.kind = equal_ignoring_case(line.key, "$END") ? Line::Kind::close : Line::Kind::open;
    return line;
}

inline std::string upper(std::string_view text) {
    std::string result(text);
    for (char& c : result)
        if (c >= 'a' && c <= 'z')
            c = static_cast<char>(c - 'a' + 'A');
    return result;
}

}  // namespace levelc::nxlv
