// Only the first line of a class has a grammar. The rest is prose, in which keys are listed by habit in two ways:
//
//     /*QUAKED item_coin (1 .8 0) (-8 -8 -8) (8 8 8) SPINS x HIDDEN      colour, box or "?" for brushes, flags
//     "worth" what it adds to the score
//     wait : seconds until it comes back
//     */
#include "formats/def/def.hpp"

#include <levelc/encoding.hpp>
#include <levelc/entity.hpp>

namespace levelc::def {
namespace {

constexpr std::string_view opening = "/*QUAKED";

/// Takes "(x y z)" from the start of the line, if that is there.
std::optional<Vec3> take_vector(std::string_view& line) {
    const std::string_view text = trimmed(line);
    const std::size_t close = text.starts_with('(') ? text.find(')') : std::string_view::npos;
    const auto vector = close != std::string_view::npos ? parse_vector(text.substr(1, close - 1)) : std::nullopt;
    if (vector)
        line = trimmed(text.substr(close + 1));
    return vector;
}

/// Each word stands for the next bit, and some only hold its place.
KeyDefinition spawnflags_of(std::string_view line, SourcePos origin) {
    constexpr std::size_t bits = 32;
    KeyDefinition key{.key = "spawnflags", .type = "flags", .origin = origin};
    const std::vector<std::string_view> words = split(line);
    for (std::size_t bit = 0; bit < std::min(words.size(), bits); ++bit)
        if (words[bit] != "-" && words[bit] != "?" && !equal_ignoring_case(words[bit], "x"))
            key.choices.push_back({.value = concat(std::uint32_t{1} << bit), .label = std::string(words[bit])});
    return key;
}

void parse_first_line(std::string_view line, Definition& definition, Diagnostics& diagnostics) {
    line = trimmed(line);
    definition.class_name = line.substr(0, line.find_first_of(" \t("));
    line = trimmed(line.substr(definition.class_name.size()));
    if (line.empty()) {  // TrenchBroom's way to write a base class
        definition.kind = ClassKind::base;
        return;
    }
    definition.color = take_vector(line);
    const auto low = take_vector(line), high = take_vector(line);
    if (low && high)
        definition.size = Box{*low, *high};
    else if (!low && !line.starts_with('('))
        definition.kind = ClassKind::brush;
    if (!definition.color || low.has_value() != high.has_value() || line.starts_with('('))
        return diagnostics.warn(definition.origin, "def-syntax",
                                concat("the class ", excerpt(definition.class_name),
                                       " needs a colour, then two corners or \"?\"; its size and flags are lost"));
    if (definition.kind == ClassKind::brush && line.starts_with('?'))
        line.remove_prefix(1);
    if (KeyDefinition flags = spawnflags_of(line, definition.origin); !flags.choices.empty())
        definition.keys.push_back(std::move(flags));
}

bool is_key_name(std::string_view word) {
    return !word.empty() && !is_digit(word[0]) &&
           std::ranges::all_of(word, [](char c) { return (c >= 'a' && c <= 'z') || is_digit(c) || c == '_'; });
}

/// The text between the first two quotes.
std::string_view in_quotes(std::string_view line) {
    const std::size_t open = line.find('"'), close = line.find('"', open + 1);
    return close == std::string_view::npos ? std::string_view() : line.substr(open + 1, close - open - 1);
}

/// False for a line that is only prose.
bool parse_key_line(std::string_view line, SourcePos origin, Definition& definition) {
    if (line.starts_with("model=") || line.starts_with("model(") || line.starts_with("{ model(")) {
        const std::string_view path = in_quotes(line);
        definition.model = path.substr(path.starts_with(':') ? 1 : 0);
        return true;
    }
    const bool is_quoted = line.starts_with('"');
    const std::size_t end = is_quoted ? line.find('"', 1) : line.find(':');
    const std::string_view name = is_quoted ? in_quotes(line) : trimmed(line.substr(0, end));
    if (end == std::string_view::npos || !is_key_name(name) || definition.keys.size() == max_keys ||
        std::ranges::count(definition.keys, name, &KeyDefinition::key) > 0)
        return false;
    definition.keys.push_back({.key = std::string(name),
                               .label = std::string(name),
                               .help = std::string(trimmed(line.substr(end + 1))),
                               .origin = origin});
    return true;
}

}  // namespace

bool recognizes(std::string_view bytes) {
    std::string storage;
    const std::string_view text = trimmed(plain_text(bytes.substr(0, 16384), storage));
    return text.starts_with('/') && text.find(opening) != std::string_view::npos;
}

std::vector<Definition> parse(std::string_view bytes, FileId file, Diagnostics& diagnostics) {
    if (bytes.size() > max_file_bytes)
        throw Error({file}, "def-limit", concat("larger than ", max_file_bytes >> 20U, " MiB, which is the limit"));
    std::string storage;
    std::vector<Definition> definitions;
    bool in_class = false;
    SourcePos origin{file, 1};
    for (std::string_view text = plain_text(bytes, storage); !text.empty(); ++origin.line) {
        const std::string_view whole = trimmed(take_text_line(text));
        const std::size_t close = whole.find("*/", whole.starts_with(opening) ? opening.size() : 0);
        const std::string_view line = whole.substr(0, close);
        if (line.starts_with(opening)) {
            if (definitions.size() == max_classes)
                throw Error(origin, "def-limit", concat("more than ", max_classes, " classes, which is the limit"));
            parse_first_line(line.substr(opening.size()), definitions.emplace_back(Definition{.origin = origin}),
                             diagnostics);
            in_class = true;
        } else if (in_class && line != "{" && line != "}" && !parse_key_line(line, origin, definitions.back())) {
            append(definitions.back().help, line, '\n');
        }
        in_class = in_class && close == std::string_view::npos;
    }
    for (Definition& definition : definitions)
        definition.help = std::string(trimmed(definition.help));
    std::erase_if(definitions, [](const Definition& definition) { return definition.class_name.empty(); });
    return definitions;
}

}  // namespace levelc::def
