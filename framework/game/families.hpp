// Which game a level is for, and so which of the game rules hold. See docs/games.md.
#pragma once

#include "framework/game/rule_values.hpp"

#include <levelc/scene.hpp>

namespace levelc::game {

/// Games whose names and flags mean the same.
struct GameFamily {
    std::string name{};
    std::vector<std::string> titles{};
    std::vector<std::string> signs{};      // textures that give away a level which names no game
    std::vector<std::string> key_signs{};  // patterns for KEY=VALUE of any entity, which do so too
};

struct GameChoice {
    std::vector<GameFamily> families{};
    std::string family{};  // the profile's word; empty leaves it to the level
};

std::vector<GameFamily> parse_families(const Value& families);

/// Throws Error if `name` is set and fits no family.
GameChoice choose_game(const Value& name, const Value& families);

/// The profile's choice, else by Scene::game, else by a texture that is a sign, else by a key that is one; empty if
/// nothing tells.
std::string_view family_of(const Scene& scene, const GameChoice& choice);

/// A rule's `games` and `not_games`.
struct GameScope {
    std::vector<std::string> only{}, except{};
};

GameScope parse_game_scope(const Value& rule);
bool holds_in(const GameScope& scope, std::string_view family);

}  // namespace levelc::game
