#include "formats/ase/tags.hpp"

#include "formats/ase/ase.hpp"

namespace levelc::ase {

void Tags::refuse(const std::string& message) const { throw Error(origin(), "bad-model", message); }

void Tags::skip_blanks() {
    for (; !rest_.empty() && is_blank(rest_[0]); rest_.remove_prefix(1))
        line_ += rest_[0] == '\n' || (rest_[0] == '\r' && !rest_.starts_with("\r\n")) ? 1 : 0;
}

/// A quoted word keeps its quotes. Nothing escapes one, since paths have backslashes, but a line's end closes it.
std::string_view Tags::take_word() {
    std::size_t size = 1;
    if (rest_[0] == '"') {
        size = std::min(rest_.find_first_of("\"\r\n", 1), rest_.size());
        size += rest_.substr(size).starts_with('"') ? 1 : 0;
    } else if (rest_[0] != '{' && rest_[0] != '}') {
        while (size < rest_.size() && !is_blank(rest_[size]) && rest_[size] != '{' && rest_[size] != '}')
            ++size;
    }
    const std::string_view word = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return word;
}

/// Values stand on their tag's line, so this leaves the line as it is.
bool Tags::at_value() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
    return !rest_.empty() && !is_blank(rest_[0]) && rest_[0] != '*' && rest_[0] != '{' && rest_[0] != '}';
}

std::string_view Tags::text() {
    std::string_view word = at_value() ? take_word() : "";
    if (word.starts_with('"')) {
        word.remove_prefix(1);
        word.remove_suffix(word.ends_with('"') ? 1 : 0);
    }
    return word;
}

double Tags::number() {
    const std::string_view word = text();
    const std::optional<double> value = parse_number(word);
    if (!value)
        refuse(
            concat(excerpt(tag_), " needs a number here, not ", word.empty() ? "the end of the line" : excerpt(word)));
    return *value;
}

Index Tags::index() {
    std::string_view word = text();
    if (const std::size_t colon = word.find(':'); colon != std::string_view::npos)
        word = is_digit(word[0]) ? word.substr(0, colon) : colon + 1 < word.size() ? word.substr(colon + 1) : text();
    const std::optional<std::int64_t> value = parse_integer(word);
    if (!value || *value < 0 || *value >= none)
        refuse(
            concat(excerpt(tag_), " needs an index here, not ", word.empty() ? "the end of the line" : excerpt(word)));
    return static_cast<Index>(*value);
}

void Tags::open_block() {
    skip_blanks();
    if (!rest_.starts_with('{'))
        refuse(concat(excerpt(tag_), " needs a block in braces"));
    rest_.remove_prefix(1);
}

/// False at the end of the block, which it takes. The blocks of unknown tags are passed over whole.
bool Tags::next_tag(std::size_t depth) {
    std::size_t unknown_blocks = 0;
    for (skip_blanks(); !rest_.empty(); skip_blanks()) {
        const std::string_view word = take_word();
        if (word == "{") {
            if (depth + ++unknown_blocks > max_depth)
                throw Error(origin(), "model-too-large", concat("blocks pass the limit of ", max_depth, " levels"));
        } else if (word == "}" && unknown_blocks > 0) {
            --unknown_blocks;
        } else if (word == "}") {
            if (depth == 1)
                refuse("this brace closes no block");
            return false;
        } else if (word[0] == '*' && unknown_blocks == 0) {
            tag_ = word;
            return true;
        }
    }
    if (depth > 1 || unknown_blocks > 0)
        throw Error(origin(), "truncated", "the file ends inside a block");
    return false;
}

}  // namespace levelc::ase
