// The profile's `game.movers`: how each class moves, and what its keys and flags mean.
#pragma once

#include "framework/game/families.hpp"

#include <map>

namespace levelc::game {

enum class Motion : std::uint8_t { still, slide, swing, secret, press, lift, ride, spin };

struct MoverClass {
    std::optional<Motion> motion{};
    std::map<std::string, double, std::less<>> defaults{};
    std::map<std::string, std::uint32_t, std::less<>> flags{};
};

struct MoverRule {
    GameScope scope{};
    std::vector<std::string> classes{};  // patterns
    MoverClass effect{};
};

std::vector<MoverRule> parse_mover_rules(const Value& rules);

/// What all the rules that fit a class come to.
MoverClass mover_class(std::string_view class_name, std::span<const MoverRule> rules, std::string_view family);

/// These give 0 where the class has no such default or flag.
double default_of(const MoverClass& kind, std::string_view key);
std::uint32_t bits_of(const MoverClass& kind, std::string_view flag);

}  // namespace levelc::game
