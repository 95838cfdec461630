// What a level's entities mean in its game: lamps, player starts and movers. The game rules of the profile decide it.
#pragma once

#include <levelc/diagnostics.hpp>
#include <levelc/vec.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace levelc {

/// How a lamp fades with distance, in the order of Quake's `delay` key.
enum class Falloff : std::uint8_t { linear, inverse, inverse_square, constant, minimum, softened_inverse_square };

struct Lamp {
    Index entity = 0;
    Vec3 position{};
    Vec3 color{1, 1, 1};  // each from 0 to 1
    double strength = 300;
    Falloff falloff = Falloff::linear;
    double fade = 1;                          // map units of falloff for each unit of distance
    double nearest = 0;                       // it gets no brighter closer than this
    std::optional<Vec3> beam{};               // of a spotlight; of length 1
    double outer_cone = 40, inner_cone = 40;  // degrees from edge to edge
    double angle_scale = 0.5;                 // the share of the light that depends on the angle of incidence
    bool starts_off = false;
    std::optional<bool> dirt{};  // whether dirt darkens it, if that is not left to the world
    double bounce_scale = 1;
};

struct Sun {
    Vec3 direction{};  // of the light's travel; of length 1
    Vec3 color{1, 1, 1};
    double strength = 0;
    double angle_scale = 0.5;
    double penumbra = 0;  // degrees from its middle to its rim
    std::optional<bool> dirt{};
    Index entity = none;  // none if the world's keys or a sky give it
};

struct PlayerStart {
    Index entity = 0;
    Vec3 position{};  // of the player's box, which is Target::eye_height below the eye
    double yaw = 0;   // degrees
};

enum class MoverKind : std::uint8_t { door, button, lift, train, rotor };

/// A pose on a mover's way. Like the entities' direction keys, it stays in map units with Z up.
struct MoverStop {
    Vec3 offset{};        // from where the brushes were built
    Vec3 angles{};        // pitch, yaw and roll in degrees, about the pivot
    double seconds = 0;   // on the way to the next stop, in which each number changes at a steady rate
    double wait = 0;      // seconds of rest here; negative is until the mover is fired
    Index entity = none;  // the path corner that marks it
};

/// A door, a button or a lift goes from its first stop to its last, and back the same way. A train goes on from its
/// last stop to `loop`. A rotor's second stop is a whole turn from its first.
struct Mover {
    Index entity = 0;
    MoverKind kind = MoverKind::door;
    std::vector<MoverStop> stops{};
    Index first_stop = 0;  // where it is when the level begins
    Index loop = none;     // none for a train whose path ends
    Vec3 built_angles{};   // at which the brushes stand as they were built
    double speed = 0;      // map units or degrees a second, when it sets out
    bool toggles = false;  // firing it also sends it back, or stops it
    bool starts_moving = false;
};

struct Behaviour {
    std::string family{};               // of games, whose rules hold; empty if nothing tells
    std::vector<PlayerStart> starts{};  // the best first

    // Under Needs::behaviour or Needs::light.
    std::vector<Lamp> lamps{};  // in the order of the entities
    std::vector<Sun> suns{};    // those that are on when the level begins
    std::vector<Mover> movers{};
};

}  // namespace levelc
