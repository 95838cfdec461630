#include "framework/game/mover_rules.hpp"

namespace levelc::game {
namespace {

MoverRule parse_mover_rule(const Value& value) {
    expect_fields(value, "a mover rule", "games not_games match motion defaults flags");
    MoverRule rule{parse_game_scope(value), texts_at(value, "match").value_or(std::vector<std::string>{"*"})};
    if (const auto motion = choice_at(value, "motion", "still slide swing secret press lift ride spin"))
        rule.effect.motion = static_cast<Motion>(*motion);
    if (const Value* defaults = find_item(value, "defaults")) {
        expect_fields(*defaults, "\"defaults\"", "speed wait lip distance");
        for (const Value& each : defaults->items)
            rule.effect.defaults[each.key] = number_in(each);
    }
    if (const Value* flags = find_item(value, "flags")) {
        expect_fields(*flags, "\"flags\"",
                      "starts_open starts_moving stays_open toggles unlinked gold_key silver_key reverse about_x "
                      "about_y left_first down_first");
        for (const Value& each : flags->items)
            rule.effect.flags[each.key] = bits_at(*flags, each.key);
    }
    return rule;
}

}  // namespace

std::vector<MoverRule> parse_mover_rules(const Value& rules) {
    std::vector<MoverRule> parsed;
    for (const Value* rule : named_rules(rules, "game.movers"))
        parsed.push_back(parse_mover_rule(*rule));
    return parsed;
}

MoverClass mover_class(std::string_view class_name, std::span<const MoverRule> rules, std::string_view family) {
    MoverClass kind;
    for (const auto& [scope, classes, effect] : rules) {
        if (!holds_in(scope, family) || !matches_any(classes, class_name))
            continue;
        kind.motion = effect.motion ? effect.motion : kind.motion;
        for (const auto& [key, value] : effect.defaults)
            kind.defaults[key] = value;
        for (const auto& [flag, bits] : effect.flags)
            kind.flags[flag] = bits;
    }
    return kind;
}

double default_of(const MoverClass& kind, std::string_view key) {
    const auto found = kind.defaults.find(key);
    return found != kind.defaults.end() ? found->second : 0;
}

std::uint32_t bits_of(const MoverClass& kind, std::string_view flag) {
    const auto found = kind.flags.find(flag);
    return found != kind.flags.end() ? found->second : 0;
}

}  // namespace levelc::game
