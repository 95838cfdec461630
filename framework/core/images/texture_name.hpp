// Whether a file stands for the texture that a map names. See docs/textures.md.
#pragma once

#include <compare>
#include <string>
#include <string_view>

namespace levelc::core {

/// A texture's name, freed of the spellings that file systems force on it.
struct TextureName {
    std::string folder, base;
    bool fullbright = false;  // it ended in "_fbr"
};

TextureName parse_texture_name(std::string_view written);

/// How well a file suits a name with the same base; less is better.
struct Mismatch {
    std::size_t wanted_folders = 0;  // that the name has and the file lacks
    bool fullbright = false;
    std::size_t other_folders = 0;  // that the file has and the name lacks

    friend auto operator<=>(const Mismatch&, const Mismatch&) = default;
};

Mismatch mismatch_of(const TextureName& wanted, const TextureName& offered);

}  // namespace levelc::core
