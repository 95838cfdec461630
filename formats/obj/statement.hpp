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
