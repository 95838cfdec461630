#include "framework/passes/entities/class_rules.hpp"

#include "framework/game/rule_values.hpp"

namespace levelc::passes {
namespace {

ParamRule parse_param_word(const Value& value) {
    using enum ParamRule::Source;
    const std::string& word = game::text_in(value);
    if (const auto number = parse_number(word)) {
        if (*number != std::trunc(*number) || *number < -32768 || *number > 65535)
            game::refuse_rule(value,
                              concat("a constant parameter must be a whole number from -32768 to 65535, not ", word));
        return {.value = number, .is_signed = *number < 0, .origin = value.origin};
    }
    if (!word.starts_with('$'))
        return {.source = key, .key = word, .origin = value.origin};
    constexpr std::array computed{target, first_face, face_count};
    return {.source = computed[game::choice_in(value, "$target $first_face $face_count")],
            .key = "target",
            .origin = value.origin};
}

ParamRule parse_param(const Value& value) {
    if (value.kind == Value::Kind::scalar)
        return parse_param_word(value);
    game::expect_fields(value, "a parameter", "key target scale signed default");
    const Value* key = find_item(value, "key");
    const Value* target = find_item(value, "target");
    if ((key == nullptr) == (target == nullptr))
        game::refuse_rule(
            value, "a parameter needs either \"key\", the key to read, or \"target\", a key that names an entity");

    ParamRule rule = key != nullptr ? parse_param_word(*key)
                                    : ParamRule{.source = ParamRule::Source::target, .key = game::text_in(*target)};
    rule.origin = value.origin;
    if (const Value* scale = find_item(value, "scale"))
        rule.scale = game::number_in(*scale);
    if (const Value* is_signed = find_item(value, "signed"))
        rule.is_signed = game::flag_in(*is_signed);
    if (const Value* fallback = find_item(value, "default"))
        rule.value = game::number_in(*fallback);
    return rule;
}

ClassRule parse_class_rule(const Value& value) {
    game::expect_fields(value, concat("class ", excerpt(value.key)), "type param1 param2");
    ClassRule rule{.pattern = value.key.substr(0, value.key.find(';'))};
    if (const Value* type = find_item(value, "type")) {
        rule.type = parse_integer(type->text);
        if (!rule.type || *rule.type < 0 || *rule.type > 255)
            game::refuse_rule(*type,
                              concat("\"type\" must be a whole number from 0 to 255, not ", excerpt(type->text)));
    }
    for (std::size_t i = 0; i < rule.params.size(); ++i)
        if (const Value* param = find_item(value, concat("param", i + 1)))
            rule.params[i] = parse_param(*param);
    return rule;
}

}  // namespace

std::vector<ClassRule> parse_class_rules(const Value& classes) {
    if (classes.kind != Value::Kind::map && classes.kind != Value::Kind::empty)
        game::refuse_rule(classes,
                          "\"entities.classes\" must map class names to rules such as {type: 3, param1: worth}");
    std::vector<ClassRule> rules;
    rules.reserve(classes.items.size());
    for (const Value& rule : classes.items)
        rules.push_back(parse_class_rule(rule));
    return rules;
}

const ClassRule* find_class_rule(std::span<const ClassRule> rules, std::string_view class_name) {
    const ClassRule* found = nullptr;
    for (const ClassRule& rule : rules) {
        if (equal_ignoring_case(rule.pattern, class_name))
            return &rule;
        if (game::matches_pattern(rule.pattern, class_name))
            found = &rule;
    }
    return found;
}

}  // namespace levelc::passes
