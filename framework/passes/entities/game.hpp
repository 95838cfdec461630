// Which game a level is for, and so which of the game rules hold. See docs/games.md.
#pragma once

#include <levelc/options.hpp>
#include <levelc/scene.hpp>

namespace levelc::passes {

/// Games whose names and flags mean the same.
struct GameFamily {
    std::string name{};
    std::vector<std::string> titles{};
    std::vector<std::string> signs{};  // textures that give away a level which names no game
};

struct GameChoice {
    std::vector<GameFamily> families{};
    std::string family{};  // the profile's word; empty leaves it to the level
};

std::vector<GameFamily> parse_families(const Value& families);

/// Throws Error if `name` is set and fits no family.
GameChoice choose_game(const Value& name, const Value& families);

/// The profile's choice, else by Scene::game, else by a texture that is a sign; empty if nothing tells.
std::string_view family_of(const Scene& scene, const GameChoice& choice);

/// A rule's `games` and `not_games`.
struct GameScope {
    std::vector<std::string> only{}, except{};
};

GameScope parse_game_scope(const Value& rule);
bool holds_in(const GameScope& scope, std::string_view family);

/// A rule's field that is one piece of text or a list of them; nothing if it is absent.
std::optional<std::vector<std::string>> texts_at(const Value& rule, std::string_view key);
std::optional<bool> flag_at(const Value& rule, std::string_view key);
/// The place of the field's word among `choices`, which are in the order of the enumeration.
std::optional<std::size_t> choice_at(const Value& rule, std::string_view key, std::string_view choices);

/// The named rules of a tree such as game.textures, less those that a profile has emptied.
std::vector<const Value*> named_rules(const Value& rules, std::string_view key);

inline constexpr std::string_view contents_words = "solid liquid clip trigger origin empty";

}  // namespace levelc::passes
