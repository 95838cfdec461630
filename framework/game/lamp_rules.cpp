#include "framework/game/lamp_rules.hpp"

#include "framework/game/light_keys.hpp"

#include <levelc/entity.hpp>

namespace levelc::game {
namespace {

LampRule parse_lamp_rule(const Value& value) {
    expect_fields(value, "a lamp rule", "games not_games match has spawnflags gives aims starts_off");
    LampRule rule{.scope = parse_game_scope(value),
                  .classes = texts_at(value, "match").value_or(std::vector<std::string>()),
                  .keys = texts_at(value, "has").value_or(std::vector<std::string>()),
                  .spawnflags = bits_at(value, "spawnflags"),
                  .aims = flag_at(value, "aims"),
                  .starts_off = flag_at(value, "starts_off")};
    if (const auto kind = choice_at(value, "gives", "nothing lamp template sun upper_dome lower_dome"))
        rule.kind = static_cast<LampKind>(*kind);
    return rule;
}

bool has_all_keys(const Entity& entity, const LampRule& rule) {
    const auto is_set = [&](const std::string& key) {
        const std::string_view value = light_key(entity, key);
        return !value.empty() && parse_number(value) != 0.0;
    };
    return (rule.spawnflags == 0 || (spawnflags_of(entity) & rule.spawnflags) == rule.spawnflags) &&
           std::ranges::all_of(rule.keys, is_set);
}

}  // namespace

std::vector<LampRule> parse_lamp_rules(const Value& rules) {
    std::vector<LampRule> parsed;
    for (const Value* rule : named_rules(rules, "game.lamps"))
        parsed.push_back(parse_lamp_rule(*rule));
    return parsed;
}

LampTraits lamp_traits(const Entity& entity, std::span<const LampRule> rules, std::string_view family) {
    LampTraits traits;
    bool is_named = false;
    for (const LampRule& rule : rules) {
        const bool has_class = rule.classes.empty() ? is_named : matches_any(rule.classes, base_class(entity));
        if (!has_class || !holds_in(rule.scope, family) || !has_all_keys(entity, rule))
            continue;
        is_named = true;
        traits = {rule.kind.value_or(traits.kind), rule.aims.value_or(traits.aims),
                  rule.starts_off.value_or(traits.starts_off)};
    }
    return traits;
}

}  // namespace levelc::game
