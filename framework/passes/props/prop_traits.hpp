// The profile's `game.props`: what the keys and flags of an entity with a model mean in its game.
#pragma once

#include "framework/game/families.hpp"

namespace levelc::passes {

/// What the rules make of one class. It points into them.
struct PropTraits {
    bool placed = false;        // it is scenery, unless it has a type number
    bool joins_target = false;  // it is part of the brush entity that its `target` names
    bool angle_is_yaw = false;  // an `angle` of -1 or -2 does not mean up or down
    std::uint32_t solid_flags = 0;
    std::span<const std::string> file_keys{}, scale_keys{};
    std::span<const std::string> files{};        // patterns for the names of model files
    std::span<const std::string> unread_keys{};  // these change how the game shows it, and levelc does not follow them
    std::string_view remap_key{};                // the start of each key that gives it other textures
};

struct PropRule {
    game::GameScope scope{};
    std::vector<std::string> classes{};
    std::optional<bool> placed{}, joins_target{}, angle_is_yaw{};
    std::optional<std::uint32_t> solid_flags{};
    std::optional<std::vector<std::string>> file_keys{}, scale_keys{}, files{}, unread_keys{};
    std::optional<std::string> remap_key{};
};

std::vector<PropRule> parse_prop_rules(const Value& rules);

PropTraits prop_traits(const Entity& entity, std::span<const PropRule> rules, std::string_view family);

}  // namespace levelc::passes
