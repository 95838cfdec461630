#include "plugins/unreal/port/motion.hpp"

#include "plugins/unreal/port/builder.hpp"
#include "plugins/unreal/port/quake_keys.hpp"

#include <levelc/contract.hpp>
#include <levelc/entity.hpp>

namespace levelc::unreal {
namespace {

Vec3 key_position(const Actor& actor, std::size_t frame) {
    const Vec3 position = parse_triple(element_of(actor, "KeyPos", frame));
    return is_in_range(position) ? position : Vec3{};
}

Vec3 key_rotator(const Actor& actor, std::size_t frame) {
    const Vec3 rotator = parse_rotator(element_of(actor, "KeyRot", frame));
    return is_in_range(rotator / 256) ? rotator : Vec3{};
}

Vec3 rotator_in(const Actor& actor, std::size_t saved, std::size_t frame) {
    return parse_rotator(text_of(actor, "Rotation")) + key_rotator(actor, frame) - key_rotator(actor, saved);
}

/// PostScale acts after the rotation, so where it mirrors, the brush is seen to turn the other way.
Vec3 seen_angles(const Actor& actor, const Vec3& rotator) {
    const Vec3 scale = parse_triple(text_of(actor, "PostScale"), 1), angles = quake_angles(rotator);
    return {scale.x * scale.z < 0 ? -angles.x : angles.x, scale.x * scale.y < 0 ? -angles.y : angles.y,
            scale.y * scale.z < 0 ? -angles.z : angles.z};
}

Vec3 spin_of(const Actor& actor) {
    const bool has_physics =
        has_value(actor, "Physics", "PHYS_Rotating") && has_value(actor, "bFixedRotationDir", "True");
    return seen_angles(actor, parse_rotator(text_of(actor, has_physics ? "RotationRate" : "RotateRate")));
}

Run run_of(const Actor& actor, std::string_view state) {
    if (state == "loopmove" || state == "constantloop")
        return Run::loop;
    if (state == "triggerpound")
        return Run::shuttle;
    if (state == "triggertoggle")
        return Run::toggle;
    return has_value(actor, "bTriggerOnceOnly", "True") ? Run::there : Run::there_and_back;
}

}  // namespace

Motion motion_of(const Actor& actor, const Vec3& location, bool is_fired) {
    const std::string state = lower(text_of(actor, "InitialState"));
    const double saved = std::clamp<double>(number_or(actor, "KeyNum", 0), 0, max_key_frames - 1);
    const double count = std::clamp<double>(number_or(actor, "NumKeys", 2), 1, max_key_frames);
    // The editor leaves a mover in whichever frame was set last, even one past those in use.
    const auto stored = static_cast<std::size_t>(saved);
    Motion motion{.saved = static_cast<std::size_t>(std::min(saved, count - 1)),
                  .spin = spin_of(actor),
                  .seconds_per_leg = std::max(number_or(actor, "MoveTime", 1), 0.01),
                  .seconds_open = std::max(number_or(actor, "StayOpenTime", 4), 0.0),
                  .cue = state.starts_with("stand") ? Cue::stand
                         : is_fired                 ? Cue::event
                                                    : Cue::bump,
                  .run = run_of(actor, state)};
    if (state == "triggercontrol")
        motion.seconds_open = 1.5;  // it closes once its trigger is left, which fires every second until then
    for (std::size_t frame = 0; frame < static_cast<std::size_t>(count); ++frame)
        motion.frames.push_back({location + mirrored(key_position(actor, frame) - key_position(actor, stored)),
                                 seen_angles(actor, rotator_in(actor, stored, frame))});
    return motion;
}

Actor posed(Actor actor, const Motion& motion, std::size_t frame) {
    LEVELC_ASSERT(frame < motion.frames.size());
    const auto stored =
        static_cast<std::size_t>(std::clamp<double>(number_or(actor, "KeyNum", 0), 0, max_key_frames - 1));
    if (frame == stored)
        return actor;
    const Vec3 place = mirrored(motion.frames[frame].position), turn = rotator_in(actor, stored, frame);
    actor.properties.push_back({"Location", concat(place.x, ',', place.y, ',', place.z), actor.origin});
    actor.properties.push_back({"Rotation", concat(turn.x, ',', turn.y, ',', turn.z), actor.origin});
    return actor;
}

Vec3 turn_vector(const Vec3& angles, const Vec3& change) {
    const Vec3 pitch_axis = forward_of({.yaw = angles.y + 90}), roll_axis = forward_of({angles.x, angles.y});
    return pitch_axis * change.x + Vec3{0, 0, change.y} + roll_axis * change.z;
}

}  // namespace levelc::unreal
