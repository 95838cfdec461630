// The lines that OBJ and MTL files are made of: a keyword, and words after it.
#pragma once

#include <levelc/diagnostics.hpp>
#include <levelc/encoding.hpp>
#include <levelc/text.hpp>

#include <utility>

namespace levelc::obj {

struct Statement {
    std::string_view keyword{};
    std::string_view rest{};  // trimmed
    SourcePos origin{};
};

inline std::string_view next_word(const Statement& statement) {
    return {statement.rest.begin(), std::ranges::find_if(statement.rest, is_blank)};
}

inline std::string_view take_word(Statement& statement) {
    const std::string_view word = next_word(statement);
    statement.rest = trimmed(statement.rest.substr(word.size()));
    return word;
}

inline bool is_finished(const Statement& statement) { return statement.rest.empty() || statement.rest[0] == '#'; }

inline double take_number(Statement& statement) {
    const std::string_view word = take_word(statement);
    if (const auto number = parse_number(word))
        return *number;
    throw Error(statement.origin, "bad-model",
                concat(excerpt(statement.keyword), " needs a number here, not ",
                       word.empty() ? "the end of the line" : excerpt(word)));
}

/// Exporters print `nan`, `-nan(ind)`, `inf` or `1.#QNAN` for what they could not work out. That is no fault as long as
/// nothing uses the value.
inline double take_number_or_nan(Statement& statement) {
    const std::string word = lower(next_word(statement));
    if (word.find("nan") == std::string::npos && word.find("inf") == std::string::npos &&
        word.find("#ind") == std::string::npos)
        return take_number(statement);
    take_word(statement);
    return std::numeric_limits<double>::quiet_NaN();
}

/// The rest of the line as a name, blanks and all, but without quotes or a comment. Names such as "Material #25" are
/// common, so a comment's hash must be followed by a blank, or come after a file's extension, as an option's dash must.
inline std::string_view take_name(Statement& statement) {
    const std::string_view whole = statement.rest;
    if (const std::size_t end = whole.find('"', 1); whole.starts_with('"') && end != std::string_view::npos) {
        statement.rest = trimmed(whole.substr(end + 1));
        return whole.substr(1, end - 1);
    }
    while (!statement.rest.empty()) {
        const std::string_view word = take_word(statement), next = next_word(statement);
        const std::size_t dot = word.rfind('.');
        const bool ends_file = dot != std::string_view::npos && word.size() > dot + 3 && !is_digit(word[dot + 1]);
        if (next == "#" || (ends_file && (next.starts_with('#') || (next.starts_with('-') && next.size() > 1))))
            break;
    }
    return trimmed(whole.substr(0, whole.size() - statement.rest.size()));
}

inline Vec3 take_vector(Statement& statement) {
    return {take_number(statement), take_number(statement), take_number(statement)};
}

/// Calls `visit(Statement&)` for each line that is no comment. A backslash at its end continues a line.
template <class Visit>
void for_each_statement(std::string_view bytes, FileId file, const Visit& visit) {
    std::string storage, joined;
    std::uint32_t line_number = 0;
    for (std::string_view text = plain_text(bytes, storage); !text.empty();) {
        Statement statement{.rest = trimmed(take_text_line(text)), .origin = {file, ++line_number}};
        if (is_finished(statement))
            continue;
        if (statement.rest.ends_with('\\')) {
            for (joined = statement.rest; joined.ends_with('\\'); ++line_number) {
                joined.back() = ' ';
                joined += trimmed(take_text_line(text));
            }
            statement.rest = trimmed(joined);
        }
        statement.keyword = take_word(statement);
        visit(statement);
    }
}

}  // namespace levelc::obj
