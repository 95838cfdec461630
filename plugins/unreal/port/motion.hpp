// How a mover moves, read from its properties. Lengths are in Unreal's units, mirrored; angles are Quake's.
#pragma once

#include "formats/unreal/actor.hpp"

namespace levelc::unreal {

inline constexpr std::size_t max_key_frames = 64;

struct KeyFrame {
    Vec3 position{};  // of the pivot
    Vec3 angles{};    // pitch, yaw and roll, which the engine blends one by one
};

/// What sets it going.
enum class Cue : std::uint8_t { bump, stand, event };

/// What it does then.
enum class Run : std::uint8_t {
    there_and_back,
    there,    // and never back
    toggle,   // there at one cue, and back at the next
    shuttle,  // there and back for ever
    loop,     // from the last key frame on to the first, for ever
};

struct Motion {
    std::vector<KeyFrame> frames{};  // at least one
    std::size_t saved = 0;           // the frame that it stands in when the level begins
    Vec3 spin{};                     // degrees a second of pitch, yaw and roll, if it just keeps turning
    double seconds_per_leg = 1, seconds_open = 4;
    Cue cue = Cue::bump;
    Run run = Run::there_and_back;
};

/// `location` is the actor's. `is_fired` tells whether any event has its Tag.
Motion motion_of(const Actor& actor, const Vec3& location, bool is_fired);

/// The actor as it would have been saved in another key frame.
Actor posed(Actor actor, const Motion& motion, std::size_t frame);

/// A change of angles as a direction to turn about, right-handed, and as long as the turn is in degrees. It is exact
/// if only one angle changes.
Vec3 turn_vector(const Vec3& angles, const Vec3& change);

}  // namespace levelc::unreal
