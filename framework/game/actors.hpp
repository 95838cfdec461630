// What sets each entity off in play, and what those that do not move do then. Behaviour::movers has the rest.
#pragma once

#include "framework/game/mover_rules.hpp"

namespace levelc::game {

/// A name that is fired some time after a sequence was.
struct Cue {
    double seconds = 0;
    std::string name{};
};

/// Its numbers are in map units and seconds, with Z up.
struct Actor {
    Index record = 0;
    const Mover* mover = nullptr;      // into the Scene
    Duty duty = Duty::nothing;         // if it is no mover
    std::vector<std::string> flags{};  // those that hold for it, by their names in the rules

    double wait = 0;     // before a trigger answers again; negative is never
    double delay = 0;    // before it fires its targets
    double count = 0;    // firings that a counter needs
    double range = 0;    // from which a door opens for the player
    double height = 0;   // of a pickup's origin above the floor, once it has dropped
    std::string team{};  // doors of one team move as one

    Vec3 thrust{};                         // the way to face a trigger, or the velocity that a spring gives
    std::optional<PlayerStart> arrival{};  // where a teleporter leads
    double speed = 0;                      // at which the player comes out there
    std::vector<Cue> cues{};               // a sequence's, in their order; a train's, one for each of its stops
};

bool has_flag(const Actor& actor, std::string_view flag);

/// One for each record. The Scene may have been transformed, and must have its movers.
std::vector<Actor> actors_of(const Scene& scene, std::span<const MoverRule> rules);

}  // namespace levelc::game
