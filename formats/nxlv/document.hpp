// The syntax of .nxlv and of NeoLemmix's style files: keys with values, in nested sections.
// Printing a parsed document gives back its bytes, and an edit changes only the lines that it concerns.
#pragma once

#include <levelc/scene.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace levelc::nxlv {

inline constexpr std::size_t max_bytes = 16 << 20, max_lines = 1'000'000, max_depth = 64;
/// Holds a colour, and sums of coordinates cannot overflow.
inline constexpr unsigned max_number = 0xFFFFFF;

/// How an entry was written. A new entry has none, and is printed like its neighbours.
struct Layout {
    std::string lines{};  // from `$NAME` to `$END`, comments and blank lines included, inner sections left out
    Index place = none;   // how many of its parent's own lines come before it
};

/// A section, or the top level of a file.
struct Entry {
    std::string name{};                  // upper case, without the `$`; empty for the top level
    std::vector<Property> properties{};  // in file order, known or not; keys in upper case, values trimmed
    std::vector<Entry> sections{};
    Layout layout{};
    SourcePos origin{};
};

/// A `$END` that closes nothing is kept as a top-level property with this key.
inline constexpr std::string_view stray_end = "$END";

struct Document {
    Entry root{};
    std::string encoding{};  // "utf-8-bom", "utf-16le", "utf-16be-bom" and so on; empty for plain bytes
};

/// Throws Error for what is not text, and past a limit.
Document parse(std::string_view bytes, FileId file = 0);

/// Throws Error for a name, key or value that would not read back as itself.
std::string print(const Document& document);

/// Where a key is repeated, the last.
const Property* find(const Entry& entry, std::string_view key);
/// Empty if the key is absent.
std::string_view text_of(const Entry& entry, std::string_view key);
/// Decimal, or hexadecimal after `x`, `0x` or `$`.
std::optional<int> parse_value(std::string_view text);
/// Throws Error if it is no number.
int to_number(const Property& property);
/// Nothing if the key is absent or bare; otherwise as `to_number`.
std::optional<int> number_of(const Entry& entry, std::string_view key);

/// A key that exists keeps its place.
void set(Entry& entry, std::string_view key, std::string value);
void erase(Entry& entry, std::string_view key);

}  // namespace levelc::nxlv
