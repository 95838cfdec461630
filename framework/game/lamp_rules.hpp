// The profile's `game.lamps`: which entities give light, and of what kind.
#pragma once

#include "framework/game/families.hpp"

namespace levelc::game {

enum class LampKind : std::uint8_t { nothing, lamp, template_lamp, sun, upper_dome, lower_dome };

/// What the rules make of one entity.
struct LampTraits {
    LampKind kind = LampKind::nothing;
    bool aims = false;  // it shines along its `angles`, as Half-Life's do
    bool starts_off = false;
};

/// A rule without classes holds only for an entity that an earlier rule has named by its class.
struct LampRule {
    GameScope scope{};
    std::vector<std::string> classes{}, keys{};
    std::uint32_t spawnflags = 0;

    std::optional<LampKind> kind{};
    std::optional<bool> aims{}, starts_off{};
};

std::vector<LampRule> parse_lamp_rules(const Value& rules);

LampTraits lamp_traits(const Entity& entity, std::span<const LampRule> rules, std::string_view family);

}  // namespace levelc::game
