#include "framework/passes/entities/traits.hpp"

#include "framework/game/rule_values.hpp"

#include <levelc/entity.hpp>

#include <unordered_map>

namespace levelc::passes {
namespace {

TraitRule parse_trait_rule(const Value& value) {
    game::expect_fields(value, "a class rule",
                        "games not_games match keys spawnflags role contents liquid hides collides pivots_at_origin "
                        "opacity_key opaque_at unset_at");
    TraitRule rule{.scope = game::parse_game_scope(value),
                   .classes = game::texts_at(value, "match"),
                   .spawnflags = game::bits_at(value, "spawnflags"),
                   .hides = game::flag_at(value, "hides"),
                   .collides = game::flag_at(value, "collides"),
                   .pivots_at_origin = game::flag_at(value, "pivots_at_origin")};
    if (const Value* keys = find_item(value, "keys"))
        for (const Value* key : game::named_rules(*keys, "keys"))
            rule.keys.push_back({key->key, game::texts_at(*keys, key->key).value_or(std::vector<std::string>())});
    if (const auto role = game::choice_at(value, "role", "object world layer group detail"))
        rule.role = static_cast<Role>(*role);
    if (const auto contents = game::choice_at(value, "contents", game::contents_words))
        rule.contents = static_cast<Contents>(*contents);
    if (const auto liquid = game::choice_at(value, "liquid", game::liquid_words))
        rule.liquid = static_cast<Liquid>(*liquid);
    if (const Value* key = find_item(value, "opacity_key"))
        rule.opacity_key = game::text_in(*key);
    if (const Value* unset = find_item(value, "unset_at"))
        rule.unset_at = game::number_in(*unset);
    if (const Value* full = find_item(value, "opaque_at")) {
        rule.opaque_at = game::number_in(*full);
        if (rule.opaque_at <= 0)
            game::refuse_rule(*full, "\"opaque_at\" must be above 0");
    }
    return rule;
}

using Rules = std::vector<const TraitRule*>;

Rules rules_for_class(std::string_view name, std::span<const TraitRule> rules, std::string_view family) {
    Rules found;
    for (const TraitRule& rule : rules)
        if (game::holds_in(rule.scope, family) && (!rule.classes || game::matches_any(*rule.classes, name)))
            found.push_back(&rule);
    return found;
}

EntityTraits traits_by(const Rules& rules, const Entity& entity) {
    const auto is_set = [&](const TraitRule::KeyValues& wanted) {
        return std::ranges::count(wanted.values, trimmed(text_of(entity, wanted.key))) > 0;
    };
    EntityTraits traits;
    for (const TraitRule* rule : rules) {
        if (!std::ranges::all_of(rule->keys, is_set) ||
            (rule->spawnflags != 0 && (spawnflags_of(entity) & rule->spawnflags) == 0))
            continue;
        traits.role = rule->role.value_or(traits.role);
        traits.contents = rule->contents.value_or(traits.contents);
        traits.liquid = rule->liquid ? rule->liquid : traits.liquid;
        traits.pivots_at_origin = rule->pivots_at_origin.value_or(traits.pivots_at_origin);
        traits.hides = rule->hides.value_or(traits.hides);
        traits.collides = rule->collides.value_or(traits.collides);
        if (const auto value = rule->opacity_key.empty() ? std::nullopt : number_of(entity, rule->opacity_key);
            value && value != rule->unset_at)
            traits.opacity = std::clamp(*value / rule->opaque_at, 0.0, 1.0);
    }
    if (entity.role != Role::object)
        traits.role = entity.role;
    if (traits.role != Role::object)  // compilers merge it into the world, and its keys are lost
        traits.opacity = 1;
    return traits;
}

}  // namespace

std::vector<TraitRule> parse_trait_rules(const Value& rules) {
    return game::parse_named_rules(rules, "game.classes", parse_trait_rule);
}

std::vector<EntityTraits> traits_of(std::span<const Entity> entities, std::span<const TraitRule> rules,
                                    std::string_view family) {
    std::unordered_map<std::string_view, Rules> of_class;
    std::vector<EntityTraits> traits;
    traits.reserve(entities.size());
    for (const Entity& entity : entities) {
        const auto [known, is_new] = of_class.try_emplace(base_class(entity));
        if (is_new)
            known->second = rules_for_class(known->first, rules, family);
        traits.push_back(traits_by(known->second, entity));
    }
    return traits;
}

}  // namespace levelc::passes
