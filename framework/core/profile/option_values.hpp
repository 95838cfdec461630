// From what a profile says to what an option's owner gets.
#pragma once

#include <levelc/options.hpp>

namespace levelc::core {

bool is_list(const Option& option);
Value default_value(const Option& option);

/// Checks `value` against the declaration and gives it its one spelling; no value means the default. Paths are taken
/// from `folder`. Throws Error. Option::check is left for the merged value.
Value checked_value(const Option& option, Value value, std::string_view folder);

/// Maps merge key by key, and a tree that is a list of rules grows; anything else replaces.
void merge_option(const Option& option, Value& base, Value later);

}  // namespace levelc::core
