#include "plugins/models/model/names.hpp"

#include <levelc/encoding.hpp>
#include <levelc/file_names.hpp>
#include <levelc/text.hpp>

namespace levelc::model {
namespace {

constexpr std::size_t longest_word = 200;  // in bytes; file systems allow 255

constexpr bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

/// Whether a reader might end a word or a line at this UTF-8 character.
bool breaks_words(std::string_view character) {
    return character <= " " || character == "#" || character == "\\" ||
           (character >= "\x7F" && character <= "\u00A0") || (character >= "\u2000" && character <= "\u202F") ||
           character == "\u3000" || character == utf8_bom;
}

}  // namespace

std::string word_for(std::string_view name) {
    const std::string text = to_utf8(name);
    std::string word;
    for (std::size_t start = 0, end = 0; start < text.size() && word.size() < longest_word; start = end) {
        for (++end; end < text.size() && continues_character(text[end]);)
            ++end;
        const std::string_view character = std::string_view(text).substr(start, end - start);
        word += breaks_words(character) ? "_" : character;
    }
    return word.empty() ? "_" : word;
}

std::string file_word_for(std::string_view name) {
    std::string word = word_for(name.starts_with('*') ? concat("star_", name.substr(1)) : name);
    constexpr std::string_view forbidden = "/:*?\"<>|%";  // the last would be taken for an escape in a URL
    std::ranges::replace_if(word, [&](char c) { return forbidden.find(c) != std::string_view::npos; }, '_');
    // A leading dash would be read as an option of `map_Kd`.
    return word.starts_with('.') || word.starts_with('-') || is_device_name(word) ? '_' + word : word;
}

std::string UniqueWords::claim(const std::string& word) {
    const auto [claimed, fresh] = last_suffixes_.try_emplace(lower(word), 1);
    if (fresh)
        return word;
    while (true) {
        std::string numbered = concat(word, '_', ++claimed->second);
        if (last_suffixes_.try_emplace(lower(numbered), 1).second)
            return numbered;
    }
}

}  // namespace levelc::model
