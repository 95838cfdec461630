// Reading the fields of a profile's rules.
#pragma once

#include <levelc/options.hpp>
#include <levelc/text.hpp>

namespace levelc::passes {

[[noreturn]] void refuse_rule(const Value& value, const std::string& message);

/// Throws unless `value` is a map with no other keys than `known`, which are separated by spaces.
void expect_fields(const Value& value, std::string_view what, std::string_view known);

bool flag_in(const Value& value);
double number_in(const Value& value);
const std::string& text_in(const Value& value);

/// The value's place among `choices`, which are separated by spaces.
std::size_t choice_in(const Value& value, std::string_view choices);

/// Ignores case. `*` stands for any text and `?` for any character; a backslash makes the next one ordinary.
bool matches_pattern(std::string_view pattern, std::string_view text);

}  // namespace levelc::passes
