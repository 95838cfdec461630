#include "framework/game/options.hpp"

namespace levelc::game {
namespace {

std::vector<std::string> parse_starts(const Value& rule) {
    expect_fields(rule, "game.starts", "match");
    return texts_at(rule, "match").value_or(std::vector<std::string>());
}

}  // namespace

std::span<const Option> rule_keys() {
    using enum OptionType;
    static constexpr Option keys[] = {
        {"game.name", text, "", "Whose rules hold where games disagree; by default the game that the level names"},
        {.key = "game.families",
         .type = tree,
         .fallback = "rules/families",
         .help = "Games that share their rules: {titles, signs, key_signs}",
         .check = [](const Value& families) { parse_families(families); }},
        {.key = "game.starts",
         .type = tree,
         .fallback = "rules/starts",
         .help = "`match` lists the classes at which a player starts, the best first",
         .check = [](const Value& rule) { parse_starts(rule); }},
        {.key = "game.lamps",
         .type = tree,
         .fallback = "rules/lamps",
         .help = "Which entities give light, and how; a rule with no value is switched off",
         .check = [](const Value& rules) { parse_lamp_rules(rules); }},
        {.key = "game.light",
         .type = tree,
         .fallback = "rules/light",
         .help = "How each game's compiler treats light as a whole",
         .check = [](const Value& rules) { light_model_of(rules, ""); }},
        {.key = "game.movers",
         .type = tree,
         .fallback = "rules/movers",
         .help = "How doors, lifts and their like move; a rule with no value is switched off",
         .check = [](const Value& rules) { parse_mover_rules(rules); }},
    };
    return keys;
}

Rules rules_of(Context& context, bool with_behaviour) {
    Rules rules{.choice = choose_game(context.option("game.name"), context.option("game.families")),
                .starts = parse_starts(context.option("game.starts"))};
    if (with_behaviour) {
        rules.lamps = parse_lamp_rules(context.option("game.lamps"));
        rules.light = context.option("game.light");
        rules.movers = parse_mover_rules(context.option("game.movers"));
    }
    return rules;
}

}  // namespace levelc::game
