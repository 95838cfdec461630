#include "framework/passes/props/prop_traits.hpp"

#include <levelc/entity.hpp>

namespace levelc::passes {
namespace {

PropRule parse_prop_rule(const Value& value) {
    game::expect_fields(value, "a prop rule",
                        "games not_games match placed joins_target angle_is_yaw solid_flags file_keys scale_keys "
                        "files unread_keys remap_key");
    PropRule rule{.scope = game::parse_game_scope(value),
                  .classes = game::texts_at(value, "match").value_or(std::vector<std::string>{"*"}),
                  .placed = game::flag_at(value, "placed"),
                  .joins_target = game::flag_at(value, "joins_target"),
                  .angle_is_yaw = game::flag_at(value, "angle_is_yaw"),
                  .file_keys = game::texts_at(value, "file_keys"),
                  .scale_keys = game::texts_at(value, "scale_keys"),
                  .files = game::texts_at(value, "files"),
                  .unread_keys = game::texts_at(value, "unread_keys")};
    if (find_item(value, "solid_flags") != nullptr)
        rule.solid_flags = game::bits_at(value, "solid_flags");
    if (const Value* key = find_item(value, "remap_key"))
        rule.remap_key = game::text_in(*key);
    return rule;
}

}  // namespace

std::vector<PropRule> parse_prop_rules(const Value& rules) {
    return game::parse_named_rules(rules, "game.props", parse_prop_rule);
}

PropTraits prop_traits(const Entity& entity, std::span<const PropRule> rules, std::string_view family) {
    const auto take = [](auto& trait, const auto& field) {
        if (field)
            trait = *field;
    };
    PropTraits traits;
    for (const PropRule& rule : rules) {
        if (!game::holds_in(rule.scope, family) || !game::matches_any(rule.classes, base_class(entity)))
            continue;
        take(traits.placed, rule.placed);
        take(traits.joins_target, rule.joins_target);
        take(traits.angle_is_yaw, rule.angle_is_yaw);
        take(traits.solid_flags, rule.solid_flags);
        take(traits.file_keys, rule.file_keys);
        take(traits.scale_keys, rule.scale_keys);
        take(traits.files, rule.files);
        take(traits.unread_keys, rule.unread_keys);
        take(traits.remap_key, rule.remap_key);
    }
    return traits;
}

}  // namespace levelc::passes
