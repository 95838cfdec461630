#include "plugins/ds/compiler/parts.hpp"

#include "formats/lunx/runtime/lunx_parts.h"
#include "framework/game/actors.hpp"
#include "plugins/ds/compiler/fixed.hpp"

#include <levelc/entity.hpp>

namespace levelc::lunx {
namespace {

constexpr std::pair<std::string_view, std::uint32_t> traits_of_flags[] = {{"silver_key", LUNX_SILVER_KEY},
                                                                          {"gold_key", LUNX_GOLD_KEY},
                                                                          {"touched", LUNX_BY_TOUCH},
                                                                          {"shot", LUNX_BY_SHOT},
                                                                          {"used", LUNX_BY_HAND},
                                                                          {"toggles", LUNX_TOGGLES},
                                                                          {"starts_on", LUNX_STARTS_ON},
                                                                          {"not_easy", LUNX_EASY},
                                                                          {"not_normal", LUNX_NORMAL},
                                                                          {"not_hard", LUNX_HARD},
                                                                          {"not_deathmatch", LUNX_DEATHMATCH},
                                                                          {"absent", LUNX_ABSENT},
                                                                          {"starts_off", LUNX_STARTS_OFF},
                                                                          {"switched", LUNX_SWITCHED},
                                                                          {"once", LUNX_ONCE},
                                                                          {"gated", LUNX_GATED},
                                                                          {"steadfast", LUNX_STEADFAST},
                                                                          {"fires_on_arrival", LUNX_FIRES_ON_ARRIVAL},
                                                                          {"swings_away", LUNX_SWINGS_AWAY},
                                                                          {"low_trigger", LUNX_LOW_TRIGGER},
                                                                          {"drops", LUNX_DROPS},
                                                                          {"drifts", LUNX_DRIFTS},
                                                                          {"silent", LUNX_SILENT}};

lunx_vec fixed_numbers(const Vec3& v) { return {{fixed_length(v.x), fixed_length(v.y), fixed_length(v.z)}}; }

/// A time that is too short for the file must not become 0, which means something else.
std::int32_t fixed_time(double seconds) {
    return seconds < 0 ? -1 : seconds > 0 ? std::max(fixed_length(seconds), 1) : 0;
}

lunx_waypoint waypoint_at(const Vec3& offset, const Vec3& angles = {}, double speed = 0) {
    return {fixed_numbers(offset), fixed_numbers(angles), fixed_length(speed), 0, LUNX_NONE, LUNX_NONE};
}

/// Rz(yaw) Ry(pitch) Rx(roll), or its inverse.
Vec3 turned_by(Vec3 v, const Vec3& angles, bool back) {
    for (std::size_t step = 0; step < 3; ++step) {
        const std::size_t axis = back ? 2 - step : step, u = (axis + 1) % 3, w = (axis + 2) % 3;
        const double angle = radians(angles[(axis + 2) % 3]) * (back ? -1 : 1), along = v[u], across = v[w];
        v[u] = along * std::cos(angle) - across * std::sin(angle);
        v[w] = along * std::sin(angle) + across * std::cos(angle);
    }
    return v;
}

/// The runtime turns brushes from how they were built. Whole turns are kept, so that a mover goes round the right way.
Vec3 angles_from_built(const Vec3& angles, const Vec3& built) {
    if (built == Vec3{})
        return angles;
    const auto axis = [&](const Vec3& v) { return turned_by(turned_by(v, built, true), angles, false); };
    const Vec3 x = axis({1, 0, 0}), y = axis({0, 1, 0}), z = axis({0, 0, 1});
    const double level = std::hypot(x.x, x.y), pitch = std::atan2(-x.z, level);
    Vec3 turn = (level > 1e-6 ? Vec3{pitch, std::atan2(x.y, x.x), std::atan2(y.z, z.z)}
                              : Vec3{pitch, std::atan2(-y.x, y.y), 0}) /
                radians(1);
    for (std::size_t a = 0; a < 3; ++a)
        turn[a] += 360 * std::round((angles[a] - built[a] - turn[a]) / 360);
    return turn;
}

/// The runtime measures a leg as its length and its three angles together, and divides that by the speed.
void add_way(Level& level, const Mover& mover, std::span<const game::Cue> cues, const Scene& scene) {
    const std::vector<MoverStop>& stops = mover.stops;
    for (Index i = 0; i < stops.size(); ++i) {
        const Index next = i + 1 < stops.size() ? i + 1 : mover.loop;
        const MoverStop &stop = stops[i], &ahead = stops[next != none ? next : i];
        const Vec3 angles = angles_from_built(stop.angles, mover.built_angles);
        const Vec3 turn = angles_from_built(ahead.angles, mover.built_angles) - angles;
        const double way = length(ahead.offset - stop.offset) + std::abs(turn.x) + std::abs(turn.y) + std::abs(turn.z);
        const bool stands = way < 1.0 / 64;
        lunx_waypoint point = waypoint_at(with_up(stop.offset, scene.up) * scene.scale, angles,
                                          !stands && stop.seconds > 0 ? way / stop.seconds : fixed_reach);
        point.wait = fixed_time(stop.wait + (stands && stop.wait >= 0 ? stop.seconds : 0));
        point.next = next;
        point.fires = cues[i].name.empty() ? LUNX_NONE : level.strings.add(cues[i].name);
        level.waypoints.push_back(point);
    }
}

void cast_mover(lunx_part& part, const game::Actor& actor) {
    constexpr std::array<std::uint32_t, 5> roles{LUNX_DOOR, LUNX_BUTTON, LUNX_LIFT, LUNX_TRAIN, LUNX_ROTOR};
    const Mover& mover = *actor.mover;
    part.role = roles[static_cast<std::size_t>(mover.kind)];
    part.wait = fixed_time(mover.stops.back().wait);
    part.traits |= mover.first_stop > 0 ? LUNX_STARTS_AT_END : 0;
    const bool is_locked = (part.traits & (LUNX_SILVER_KEY | LUNX_GOLD_KEY)) != 0;
    if (part.role == LUNX_LIFT ||
        (part.role == LUNX_DOOR && actor.wait >= 0 && !is_locked && !has_flag(actor, "crushes")))
        part.traits |= LUNX_YIELDS;
    if (part.role == LUNX_DOOR) {
        part.traits |= LUNX_HINTS_ONCE;
        part.amount = fixed_length(actor.range) / LUNX_ONE;
    }
}

void cast_by_duty(Level& level, lunx_part& part, const game::Actor& actor, const Scene& scene) {
    constexpr std::array<std::uint32_t, 10> roles{LUNX_BYSTANDER,  LUNX_WALL,   LUNX_RELAY,  LUNX_SEQUENCE,
                                                  LUNX_TELEPORTER, LUNX_SPRING, LUNX_HAZARD, LUNX_WAY_OUT,
                                                  LUNX_SENSOR,     LUNX_PICKUP};
    part.role = roles[static_cast<std::size_t>(actor.duty)];
    if (part.role == LUNX_RELAY)
        part.wait = has_flag(actor, "once") ? -1 : fixed_time(actor.wait);
    else
        part.traits &= ~std::uint32_t{LUNX_STARTS_ON};
    part.amount = fixed_length(part.role == LUNX_RELAY ? actor.count : actor.height) / LUNX_ONE;
    if (level.entities[actor.record].model == LUNX_NONE && part.role != LUNX_PICKUP && part.role != LUNX_TELEPORTER)
        part.traits &= ~std::uint32_t{LUNX_BY_TOUCH};

    if (actor.arrival)
        level.waypoints.push_back(waypoint_at(with_up(actor.arrival->position, scene.up) * scene.scale,
                                              {0, std::fmod(actor.arrival->yaw, 360), 0}, std::abs(actor.speed)));
    else if (actor.thrust != Vec3{})
        level.waypoints.push_back(waypoint_at(with_up(actor.thrust, scene.up)));
    for (double before = 0; const game::Cue& cue : actor.cues) {
        lunx_waypoint& point = level.waypoints.emplace_back(waypoint_at({}));
        point.wait = fixed_time(cue.seconds - std::exchange(before, cue.seconds));
        point.fires = level.strings.add(cue.name);
    }
}

lunx_part part_of(Level& level, const game::Actor& actor, const Scene& scene) {
    const Entity& entity = scene.entities[scene.records[actor.record].entity];
    lunx_part part{};
    part.entity = actor.record;
    for (const auto& [flag, trait] : traits_of_flags)
        part.traits |= has_flag(actor, flag) ? trait : 0;
    // To a lamp, `delay` means something else.
    const auto has = [&](std::string_view key) { return !text_of(entity, key).empty(); };
    if (actor.delay > 0 && !is_light(entity) && (has("target") || has("killtarget") || has("message")))
        part.delay = fixed_time(actor.delay);

    const std::uint32_t first = count_of(level.waypoints);
    if (actor.mover != nullptr) {
        cast_mover(part, actor);
        add_way(level, *actor.mover, actor.cues, scene);
    } else {
        cast_by_duty(level, part, actor, scene);
    }
    part.waypoints = range_since(first, level.waypoints);
    return part;
}

}  // namespace

void add_parts(Level& level, const Scene& scene, std::span<const game::MoverRule> rules) {
    const Index start = scene.behaviour.starts.empty() ? none : scene.behaviour.starts.front().entity;
    std::map<std::string, std::uint32_t> teams;
    for (const game::Actor& actor : game::actors_of(scene, rules)) {
        lunx_part part = part_of(level, actor, scene);
        part.traits |= scene.records[actor.record].entity == start ? LUNX_PLAYER_START : 0;
        if (!actor.team.empty())
            part.team = teams.try_emplace(actor.team, count_of(teams) + 1).first->second;
        else if (has_flag(actor, "linked"))
            part.team = LUNX_NONE;
        // A file without the table would be played by its keys, so the last entity is kept if no other was.
        const bool is_last_chance = level.parts.empty() && actor.record + 1 == scene.records.size();
        if (part.role != LUNX_BYSTANDER || part.traits != 0 || part.delay != 0 || is_last_chance)
            level.parts.push_back(part);
    }
}

}  // namespace levelc::lunx
