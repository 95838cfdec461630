// The profile's `game.movers`: what each class does in play, and what its keys and flags mean.
#pragma once

#include "framework/game/families.hpp"

#include <map>

namespace levelc::game {

/// How an entity's brushes move.
enum class Motion : std::uint8_t { still, slide, swing, secret, press, twist, lift, ride, spin, bob, sway };

/// What an entity does if it does not move.
enum class Duty : std::uint8_t { nothing, wall, relay, sequence, teleporter, spring, hazard, way_out, sensor, pickup };

/// When a flag holds for an entity. Any one part is enough.
struct FlagTest {
    bool always = false;
    std::uint32_t spawnflags = 0;
    std::vector<std::string> set_keys{}, unset_keys{};
};

template <class Mapped>
using ByName = std::map<std::string, Mapped, std::less<>>;

struct MoverClass {
    std::optional<Motion> motion{};
    std::optional<Duty> duty{};
    ByName<double> defaults{};   // for keys that are absent or 0
    ByName<double> fixed{};      // whatever the keys say
    ByName<std::string> keys{};  // the game's own names for them
    ByName<FlagTest> flags{};
};

struct MoverRule {
    GameScope scope{};
    std::vector<std::string> classes{};  // patterns
    MoverClass effect{};
};

std::vector<MoverRule> parse_mover_rules(const Value& rules);

/// What all the rules that fit a class come to.
MoverClass mover_class(std::string_view class_name, std::span<const MoverRule> rules, std::string_view family);

/// The bits of `spawnflags` that set a flag; 0 if none does.
std::uint32_t bits_of(const MoverClass& kind, std::string_view flag);

}  // namespace levelc::game
