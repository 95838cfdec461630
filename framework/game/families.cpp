#include "framework/game/families.hpp"

#include "framework/game/rule_values.hpp"
#include "framework/game/wording.hpp"

namespace levelc::game {
namespace {

/// "Half-Life", "halflife" and "Half Life" are one title.
std::string bare_title(std::string_view title) {
    std::string bare = lower(title);
    std::erase_if(bare, [](char c) { return !is_digit(c) && (c < 'a' || c > 'z'); });
    return bare;
}

const GameFamily* family_titled(std::string_view title, std::span<const GameFamily> families) {
    const std::string wanted = bare_title(title);
    const auto is_wanted = [&](const std::string& other) { return bare_title(other) == wanted; };
    const auto found = std::ranges::find_if(families, [&](const GameFamily& family) {
        return is_wanted(family.name) || std::ranges::any_of(family.titles, is_wanted);
    });
    return found != families.end() ? &*found : nullptr;
}

bool has_sign_of(const Scene& scene, const GameFamily& family) {
    for (const std::string& sign : family.signs)
        for (const Material& material : scene.materials)
            if (!material.plain_name && matches_pattern(sign, material.name))
                return true;
    return false;
}

bool has_key_of(const Scene& scene, const GameFamily& family) {
    for (const std::string_view sign : family.key_signs) {
        const std::string_view key = sign.substr(0, sign.find('=')),
                               value = key.size() < sign.size() ? sign.substr(key.size() + 1) : "*";
        for (const Entity& entity : scene.entities)
            for (const Property& property : entity.properties)
                if (matches_pattern(key, property.key) && matches_pattern(value, trimmed(property.value)))
                    return true;
    }
    return false;
}

}  // namespace

std::vector<GameFamily> parse_families(const Value& families) {
    std::vector<GameFamily> parsed;
    for (const Value* family : named_rules(families, "game.families")) {
        expect_fields(*family, "a family of games", "titles signs key_signs");
        const auto texts = [&](std::string_view key) {
            return texts_at(*family, key).value_or(std::vector<std::string>());
        };
        parsed.push_back({family->key, texts("titles"), texts("signs"), texts("key_signs")});
    }
    return parsed;
}

GameChoice choose_game(const Value& name, const Value& families) {
    GameChoice choice{parse_families(families)};
    if (name.text.empty())
        return choice;
    const GameFamily* const family = family_titled(name.text, choice.families);
    if (family == nullptr) {
        std::vector<std::string_view> names;
        names.reserve(choice.families.size());
        for (const GameFamily& each : choice.families)
            names.push_back(each.name);
        refuse_rule(name, concat("game.name must be ", listed(names), ", or one of their titles in game.families, not ",
                                 excerpt(name.text)));
    }
    choice.family = family->name;
    return choice;
}

std::string_view family_of(const Scene& scene, const GameChoice& choice) {
    if (!choice.family.empty())
        return choice.family;
    if (const GameFamily* const named = scene.game.empty() ? nullptr : family_titled(scene.game, choice.families))
        return named->name;
    for (const auto gives_away : {has_sign_of, has_key_of})
        for (const GameFamily& family : choice.families)
            if (gives_away(scene, family))
                return family.name;
    return {};
}

GameScope parse_game_scope(const Value& rule) {
    return {texts_at(rule, "games").value_or(std::vector<std::string>()),
            texts_at(rule, "not_games").value_or(std::vector<std::string>())};
}

bool holds_in(const GameScope& scope, std::string_view family) {
    return (scope.only.empty() || std::ranges::count(scope.only, family) > 0) &&
           std::ranges::count(scope.except, family) == 0;
}

}  // namespace levelc::game
