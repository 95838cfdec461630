#include "framework/game/mover_rules.hpp"

namespace levelc::game {
namespace {

// docs/games.md says what each means.
constexpr std::string_view number_keys = "speed wait lip distance height delay count pause range force phase";
constexpr std::string_view text_keys = "pathtarget team direction";
constexpr std::string_view flag_names =
    "absent not_easy not_normal not_hard not_deathmatch touched no_touch shot no_shot used faced silent once starts_on "
    "starts_off switched gated gold_key silver_key drops hangs drifts aimed stays_put starts_open stays_open toggles "
    "linked "
    "unlinked steadfast crushes fires_on_arrival swings_away one_way low_trigger zero_lip reverse about_x about_y "
    "along_x along_y left_first down_first by_centre by_origin speed_lasts holds jumps";

/// `true`, `false`, bits of spawnflags, a key, "no KEY", or a list of those.
FlagTest parse_flag_test(const Value& value) {
    FlagTest test;
    for (const std::string& term : texts_in(value)) {
        if (const auto bits = parse_integer(term); bits && (*bits < 0 || *bits > UINT32_MAX))
            refuse_rule(value, concat(excerpt(value.key), " must have bits from 0 to ", UINT32_MAX));
        else if (bits)
            test.spawnflags |= static_cast<std::uint32_t>(*bits);
        else if (term == "true" || term == "false")
            test.always = term == "true";
        else if (term.starts_with("no "))
            test.unset_keys.push_back(term.substr(3));
        else
            test.set_keys.push_back(term);
    }
    return test;
}

template <class Mapped, class Parse>
ByName<Mapped> map_at(const Value& rule, std::string_view key, std::string_view known, const Parse& parse) {
    ByName<Mapped> parsed;
    if (const Value* map = find_item(rule, key)) {
        expect_fields(*map, excerpt(key), known);
        for (const Value& each : map->items)
            parsed[each.key] = parse(each);
    }
    return parsed;
}

MoverRule parse_mover_rule(const Value& value) {
    expect_fields(value, "a mover rule", "games not_games match motion duty defaults fixed keys flags");
    MoverRule rule{parse_game_scope(value),
                   texts_at(value, "match").value_or(std::vector<std::string>{"*"}),
                   {.defaults = map_at<double>(value, "defaults", number_keys, number_in),
                    .fixed = map_at<double>(value, "fixed", number_keys, number_in),
                    .keys = map_at<std::string>(value, "keys", concat(number_keys, ' ', text_keys), text_in),
                    .flags = map_at<FlagTest>(value, "flags", flag_names, parse_flag_test)}};
    if (const auto motion = choice_at(value, "motion", "still slide swing secret press twist lift ride spin bob sway"))
        rule.effect.motion = static_cast<Motion>(*motion);
    if (const auto duty =
            choice_at(value, "duty", "nothing wall relay sequence teleporter spring hazard way_out sensor pickup"))
        rule.effect.duty = static_cast<Duty>(*duty);
    return rule;
}

template <class Mapped>
void overlay(ByName<Mapped>& earlier, const ByName<Mapped>& later) {
    for (const auto& [name, value] : later)
        earlier[name] = value;
}

}  // namespace

std::vector<MoverRule> parse_mover_rules(const Value& rules) {
    return parse_named_rules(rules, "game.movers", parse_mover_rule);
}

MoverClass mover_class(std::string_view class_name, std::span<const MoverRule> rules, std::string_view family) {
    MoverClass kind;
    for (const auto& [scope, classes, effect] : rules) {
        if (!holds_in(scope, family) || !matches_any(classes, class_name))
            continue;
        kind.motion = effect.motion ? effect.motion : kind.motion;
        kind.duty = effect.duty ? effect.duty : kind.duty;
        for (const auto& [key, value] : effect.defaults)
            kind.fixed.erase(key);
        overlay(kind.defaults, effect.defaults);
        overlay(kind.fixed, effect.fixed);
        overlay(kind.keys, effect.keys);
        overlay(kind.flags, effect.flags);
    }
    return kind;
}

std::uint32_t bits_of(const MoverClass& kind, std::string_view flag) {
    const auto found = kind.flags.find(flag);
    return found != kind.flags.end() ? found->second.spawnflags : 0;
}

}  // namespace levelc::game
