// Reading the fields of a profile's rules.
#pragma once

#include <levelc/options.hpp>
#include <levelc/text.hpp>

#include <span>

namespace levelc::game {

[[noreturn]] void refuse_rule(const Value& value, const std::string& message);

/// Throws unless `value` is a map with no other keys than `known`, which are separated by spaces.
void expect_fields(const Value& value, std::string_view what, std::string_view known);

bool flag_in(const Value& value);
double number_in(const Value& value);
const std::string& text_in(const Value& value);
/// One piece of text, or a list of them.
std::vector<std::string> texts_in(const Value& value);

/// The value's place among `choices`, which are separated by spaces.
std::size_t choice_in(const Value& value, std::string_view choices);

/// The same for a rule's field; nothing if it is absent.
std::optional<std::vector<std::string>> texts_at(const Value& rule, std::string_view key);
std::optional<double> number_at(const Value& rule, std::string_view key, double least, double most);
/// Bits of flags, as a whole number; 0 if the field is absent.
std::uint32_t bits_at(const Value& rule, std::string_view key);
std::optional<bool> flag_at(const Value& rule, std::string_view key);
/// The place of the field's word among `choices`, which are in the order of the enumeration.
std::optional<std::size_t> choice_at(const Value& rule, std::string_view key, std::string_view choices);

/// The named rules of a tree such as game.textures, less those that a profile has emptied.
std::vector<const Value*> named_rules(const Value& rules, std::string_view key);

/// What `parse` makes of each of the `named_rules`, in their order.
template <class Rule>
std::vector<Rule> parse_named_rules(const Value& rules, std::string_view key, Rule (*parse)(const Value& rule)) {
    const std::vector<const Value*> named = named_rules(rules, key);
    std::vector<Rule> parsed;
    parsed.reserve(named.size());
    for (const Value* rule : named)
        parsed.push_back(parse(*rule));
    return parsed;
}

inline constexpr std::string_view contents_words = "solid liquid clip trigger origin empty";
inline constexpr std::string_view liquid_words = "water slime lava";

/// Ignores case. `*` stands for any text and `?` for any character; a backslash makes the next one ordinary.
bool matches_pattern(std::string_view pattern, std::string_view text);
bool matches_any(std::span<const std::string> patterns, std::string_view text);

}  // namespace levelc::game
