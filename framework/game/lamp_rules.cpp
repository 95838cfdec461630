#include "framework/game/lamp_rules.hpp"

#include "framework/game/light_keys.hpp"
#include "framework/game/rule_fields.hpp"

#include <levelc/entity.hpp>

namespace levelc::game {
namespace {

constexpr RuleField<LampTraits> lamp_fields[] = {
    {"aims", &LampTraits::aims},
    {"starts_off", &LampTraits::starts_off},
    {"normalized", &LampTraits::normalized},
    {"sky_like_sun", &LampTraits::sky_like_sun},
    {"strength", &LampTraits::strength},
    {"scale", &LampTraits::scale},
    {"power", &LampTraits::power, 1, 4},
    {"color_gamma", &LampTraits::color_gamma, 0.1, 10},
    {"nearest", &LampTraits::nearest},
    {"angle_scale", &LampTraits::angle_scale, -1, 1},
    {"cone", &LampTraits::cone, 1, 360},
    {"radius", &LampTraits::radius},
    {"sky_scale", &LampTraits::sky_scale},
    {"scale_key", &LampTraits::scale_key},
    {"fade_key", &LampTraits::fade_key},
    {"sky_key", &LampTraits::sky_key},
};

void apply_lamp_rule(const Value& rule, LampTraits& traits) {
    apply_rule_fields<LampTraits>(rule, lamp_fields, traits);
    if (const auto kind =
            choice_at(rule, "gives", "nothing lamp template sun upper_dome lower_dome texture_light texture_lights"))
        traits.kind = static_cast<LampKind>(*kind);
    if (const auto falloff = choice_at(rule, "falloff", "linear inverse inverse_square constant"))
        traits.falloff = static_cast<Falloff>(*falloff);
}

LampRule parse_lamp_rule(const Value& value) {
    expect_rule_fields<LampTraits>(value, "a lamp rule", lamp_fields,
                                   "games not_games match has spawnflags gives falloff");
    LampTraits trial;
    apply_lamp_rule(value, trial);
    return {.scope = parse_game_scope(value),
            .classes = texts_at(value, "match").value_or(std::vector<std::string>()),
            .keys = texts_at(value, "has").value_or(std::vector<std::string>()),
            .spawnflags = bits_at(value, "spawnflags"),
            .effect = value};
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
    return parse_named_rules(rules, "game.lamps", parse_lamp_rule);
}

LampTraits lamp_traits(const Entity& entity, std::span<const LampRule> rules, std::string_view family) {
    LampTraits traits;
    bool is_named = false;
    for (const LampRule& rule : rules) {
        const bool has_class = rule.classes.empty() ? is_named : matches_any(rule.classes, base_class(entity));
        if (!has_class || !holds_in(rule.scope, family) || !has_all_keys(entity, rule))
            continue;
        is_named = true;
        apply_lamp_rule(rule.effect, traits);
    }
    return traits;
}

}  // namespace levelc::game
