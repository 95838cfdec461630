// Rules whose fields stand for the members of a structure, so that each is named once.
#pragma once

#include "framework/game/rule_values.hpp"

#include <variant>

namespace levelc::game {

template <class Traits>
struct RuleField {
    std::string_view key;
    std::variant<double Traits::*, bool Traits::*, std::string Traits::*> member;
    double least = 0, most = 1e6;  // of a number
};

/// Throws unless each key of the rule is one of the fields, or one of `other_keys`.
template <class Traits>
void expect_rule_fields(const Value& rule, std::string_view what, std::span<const RuleField<Traits>> fields,
                        std::string other_keys) {
    for (const RuleField<Traits>& field : fields)
        append(other_keys, ' ', field.key);
    expect_fields(rule, what, other_keys);
}

/// Sets each member that the rule has a value for. Throws Error for a value that does not suit it.
template <class Traits>
void apply_rule_fields(const Value& rule, std::span<const RuleField<Traits>> fields, Traits& traits) {
    for (const Value& value : rule.items) {
        const auto field = std::ranges::find(fields, value.key, &RuleField<Traits>::key);
        if (field == fields.end())
            continue;
        if (const auto* const flag = std::get_if<bool Traits::*>(&field->member)) {
            traits.** flag = flag_in(value);
        } else if (const auto* const text = std::get_if<std::string Traits::*>(&field->member)) {
            traits.** text = value.kind == Value::Kind::list ? text_in(value) : value.text;
        } else if (const double number = number_in(value); number >= field->least && number <= field->most) {
            traits.*std::get<double Traits::*>(field->member) = number;
        } else {
            refuse_rule(value, concat(excerpt(value.key), " must be from ", field->least, " to ", field->most));
        }
    }
}

}  // namespace levelc::game
