#include "framework/passes/common/rule_values.hpp"

#include "framework/passes/common/wording.hpp"

namespace levelc::passes {

void refuse_rule(const Value& value, const std::string& message) { throw Error(value.origin, "bad-value", message); }

void expect_fields(const Value& value, std::string_view what, std::string_view known) {
    if (value.kind != Value::Kind::map)
        refuse_rule(value, concat(what, " must be a map with any of ", listed(split(known))));
    for (const Value& item : value.items) {
        if (has_word(known, item.key))
            continue;
        throw Error(item.origin, "unknown-key",
                    concat(what, " has no key ", excerpt(item.key), "; did you mean \"",
                           nearest_word(item.key, split(known)), "\"?"));
    }
}

bool flag_in(const Value& value) {
    const std::string word = lower(value.text);
    if (word == "true" || word == "yes" || word == "on")
        return true;
    if (word != "false" && word != "no" && word != "off")
        refuse_rule(value, concat(excerpt(value.key), " must be true or false"));
    return false;
}

double number_in(const Value& value) {
    const auto number = parse_number(value.text);
    if (!number)
        refuse_rule(value, concat(excerpt(value.key), " must be a number"));
    return *number;
}

const std::string& text_in(const Value& value) {
    if (value.kind != Value::Kind::scalar || value.text.empty())
        refuse_rule(value, concat(excerpt(value.key), " must be a piece of text"));
    return value.text;
}

std::size_t choice_in(const Value& value, std::string_view choices) {
    const auto words = split(choices);
    const auto found = std::ranges::find(words, value.text);
    if (found == words.end())
        refuse_rule(value, concat(excerpt(value.key), " must be ", listed(words)));
    return static_cast<std::size_t>(found - words.begin());
}

bool matches_pattern(std::string_view pattern, std::string_view text) {
    std::size_t p = 0, t = 0, after_star = 0, star_end = 0;
    while (t < text.size()) {
        const bool escaped = p + 1 < pattern.size() && pattern[p] == '\\';
        if (p < pattern.size() && pattern[p] == '*') {
            after_star = ++p;
            star_end = t;
        } else if (p < pattern.size() && (pattern[p] == '?' || lower(pattern[p + escaped]) == lower(text[t]))) {
            p += escaped ? 2 : 1;
            ++t;
        } else if (after_star > 0) {
            p = after_star;
            t = ++star_end;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*', p) == std::string_view::npos;
}

}  // namespace levelc::passes
