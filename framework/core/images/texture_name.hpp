// Whether a file stands for the texture that a map names. See docs/textures.md.
#pragma once

#include <levelc/options.hpp>

#include <compare>
#include <string>
#include <string_view>
#include <vector>

namespace levelc::core {

/// The profile's `textures.search`.
struct SearchRules {
    std::string maps, textures, scripts;                 // names of folders
    std::vector<std::string> archives, listed_archives;  // extensions, as are the next two
    std::vector<std::string> counted_archives, unpacked_archives;
    std::vector<std::pair<std::string, std::string>> prefixes;  // as spelled, and as meant
    std::vector<std::string> suffixes;
};

SearchRules parse_search_rules(const Value& rules);

/// A texture's name, folded, and freed of the spellings that file systems force on it.
struct TextureName {
    std::string folder, base;
    bool suffixed = false;  // it had one of SearchRules::suffixes

    friend bool operator==(const TextureName&, const TextureName&) = default;
};

TextureName parse_texture_name(std::string_view written, const SearchRules& rules);

/// How well a file suits a name with the same base; less is better.
struct Mismatch {
    std::size_t wanted_folders = 0;  // that the name has and the file lacks
    bool suffix = false;
    std::size_t other_folders = 0;  // that the file has and the name lacks

    friend auto operator<=>(const Mismatch&, const Mismatch&) = default;
};

Mismatch mismatch_of(const TextureName& wanted, const TextureName& offered);

/// The words between the dots and slashes: package, group and name of "Castle.Walls.Brick" or "castle/walls/brick".
std::vector<std::string_view> dotted_words(std::string_view name);

}  // namespace levelc::core
