#include "framework/game/rule_values.hpp"

#include "framework/game/wording.hpp"

namespace levelc::game {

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

std::vector<std::string> texts_in(const Value& value) {
    if (value.kind != Value::Kind::list)
        return {text_in(value)};
    std::vector<std::string> texts;
    texts.reserve(value.items.size());
    for (const Value& item : value.items) {
        if (item.text.empty())
            refuse_rule(item, concat(excerpt(value.key), " must be a piece of text, or a list of them"));
        texts.push_back(item.text);
    }
    return texts;
}

std::size_t choice_in(const Value& value, std::string_view choices) {
    const auto words = split(choices);
    const auto found = std::ranges::find(words, value.text);
    if (found == words.end())
        refuse_rule(value, concat(excerpt(value.key), " must be ", listed(words)));
    return static_cast<std::size_t>(found - words.begin());
}

std::optional<std::vector<std::string>> texts_at(const Value& rule, std::string_view key) {
    const Value* const field = find_item(rule, key);
    return field != nullptr ? std::optional(texts_in(*field)) : std::nullopt;
}

std::optional<double> number_at(const Value& rule, std::string_view key, double least, double most) {
    const Value* const field = find_item(rule, key);
    if (field == nullptr)
        return std::nullopt;
    const double number = number_in(*field);
    if (number < least || number > most)
        refuse_rule(*field, concat(excerpt(key), " must be from ", least, " to ", most));
    return number;
}

std::uint32_t bits_at(const Value& rule, std::string_view key) {
    const Value* const field = find_item(rule, key);
    const std::int64_t bits = field != nullptr ? parse_integer(field->text).value_or(-1) : 0;
    if (bits < 0 || bits > UINT32_MAX)
        refuse_rule(*field, concat(excerpt(key), " must be a whole number from 0 to ", UINT32_MAX));
    return static_cast<std::uint32_t>(bits);
}

std::optional<bool> flag_at(const Value& rule, std::string_view key) {
    const Value* const field = find_item(rule, key);
    return field != nullptr ? std::optional(flag_in(*field)) : std::nullopt;
}

std::optional<std::size_t> choice_at(const Value& rule, std::string_view key, std::string_view choices) {
    const Value* const field = find_item(rule, key);
    return field != nullptr ? std::optional(choice_in(*field, choices)) : std::nullopt;
}

std::vector<const Value*> named_rules(const Value& rules, std::string_view key) {
    if (rules.kind != Value::Kind::map && rules.kind != Value::Kind::empty)
        refuse_rule(rules, concat(excerpt(key), " must map names to rules; --print-profile shows the built-in ones"));
    std::vector<const Value*> named;
    for (const Value& rule : rules.items)
        if (rule.kind != Value::Kind::empty)
            named.push_back(&rule);
    return named;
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

bool matches_any(std::span<const std::string> patterns, std::string_view text) {
    return std::ranges::any_of(patterns, [&](const std::string& pattern) { return matches_pattern(pattern, text); });
}

}  // namespace levelc::game
