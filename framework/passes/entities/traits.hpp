// The profile's `game.classes`: what an entity's class and keys mean for its brushes.
#pragma once

#include "framework/game/families.hpp"

#include <span>

namespace levelc::passes {

/// Holds for an entity of one of the classes, if it names any, that has one of the listed values for each key.
struct TraitRule {
    struct KeyValues {
        std::string key{};
        std::vector<std::string> values{};
    };
    game::GameScope scope{};
    std::optional<std::vector<std::string>> classes{};  // patterns
    std::vector<KeyValues> keys{};
    std::uint32_t spawnflags = 0;  // it has one of these, if there are any

    std::optional<Role> role{};
    std::optional<Contents> contents{};
    std::optional<Liquid> liquid{};
    std::optional<bool> hides{}, collides{}, pivots_at_origin{};
    std::string opacity_key{};
    double opaque_at = 1;
    std::optional<double> unset_at{};
};

struct EntityTraits {
    Role role = Role::object;
    Contents contents = Contents::solid;  // any other replaces what its brushes' textures say
    std::optional<Liquid> liquid{};       // likewise
    bool hides = true, collides = true;
    bool pivots_at_origin = false;  // its `origin` key stands in for an origin brush
    double opacity = 1;
};

std::vector<TraitRule> parse_trait_rules(const Value& rules);

/// What the rules that hold in this family of games make of each entity. A role that the reader gave it stays.
std::vector<EntityTraits> traits_of(std::span<const Entity> entities, std::span<const TraitRule> rules,
                                    std::string_view family);

}  // namespace levelc::passes
