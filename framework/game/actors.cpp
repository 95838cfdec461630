#include "framework/game/actors.hpp"

#include "framework/game/mover_keys.hpp"
#include "framework/game/names.hpp"

namespace levelc::game {
namespace {

Vec3 place_in_map(const Entity& entity, const Scene& scene) {
    return bounded(map_point(vector_of(entity, "origin").value_or(Vec3{}), scene));
}

/// The velocity of a throw from the middle of the brushes whose highest point is the target. Zero if that lies lower.
Vec3 throw_at(const Vec3& target, const Record& record, const Scene& scene) {
    constexpr double gravity = 800;
    const Vec3 way = target - map_point(is_empty(record.bounds) ? record.position : centre(record.bounds), scene);
    if (way.z < 1)
        return {};
    const double seconds = std::sqrt(2 * way.z / gravity);
    return {way.x / seconds, way.y / seconds, gravity * seconds};
}

/// Each key that is some entity's name has the seconds until that is fired. A name that comes twice gets a `#N`.
std::vector<Cue> cues_of(const Entity& sequence, const EntityNames& names) {
    std::vector<Cue> cues;
    for (const Property& property : sequence.properties)
        if (const std::string name = property.key.substr(0, property.key.find('#')); names.find(name) != none)
            cues.push_back({std::clamp(parse_number(trimmed(property.value)).value_or(0), 0.0, 1e5), name});
    std::ranges::stable_sort(cues, {}, &Cue::seconds);
    return cues;
}

/// Some flags only take back what another says.
std::vector<std::string> flags_that_hold(const MoverKeys& keys) {
    constexpr std::pair<std::string_view, std::string_view> vetoes[] = {
        {"touched", "no_touch"}, {"shot", "no_shot"},        {"drops", "hangs"},
        {"linked", "unlinked"},  {"swings_away", "one_way"}, {"starts_off", "starts_on"}};
    std::vector<std::string> flags;
    for (const auto& [flag, test] : keys.kind.flags)
        if (keys.has(flag))
            flags.push_back(flag);
    for (const auto& [flag, veto] : vetoes)
        if (keys.has(veto))
            std::erase(flags, flag);
    return flags;
}

void read_duty(Actor& actor, const MoverKeys& keys, const Scene& scene, const EntityNames& names) {
    const Index target = names.target_of(keys.entity);
    actor.duty = keys.kind.duty.value_or(Duty::nothing);
    if (actor.duty == Duty::sequence) {
        actor.cues = cues_of(keys.entity, names);
    } else if (actor.duty == Duty::pickup) {
        actor.height = keys.number("height");
    } else if (actor.duty == Duty::teleporter && target != none) {
        const Entity& end = scene.entities[target];
        actor.arrival = {target, place_in_map(end, scene) + Vec3{0, 0, keys.number("height")}, angles_of(end).yaw};
        actor.speed = keys.number("speed");
    } else if (actor.duty == Duty::spring && keys.has("aimed") && target != none) {
        actor.thrust = throw_at(place_in_map(scene.entities[target], scene), scene.records[actor.record], scene);
    } else if (actor.duty == Duty::spring) {
        actor.thrust = keys.direction() * (std::abs(keys.number("speed")) * keys.number("force", 1));
    } else if (const Angles angles = angles_of(keys.entity);
               keys.has("faced") && (angles.pitch != 0 || angles.yaw != 0)) {
        actor.thrust = keys.direction();
    }
}

}  // namespace

bool has_flag(const Actor& actor, std::string_view flag) { return std::ranges::count(actor.flags, flag) > 0; }

std::vector<Actor> actors_of(const Scene& scene, std::span<const MoverRule> rules) {
    MoverClasses classes(rules, scene.behaviour.family);
    const EntityNames names(scene);
    std::vector<Actor> actors;
    for (Index record = 0; record < scene.records.size(); ++record) {
        const MoverKeys keys = classes.keys_of(scene.entities[scene.records[record].entity]);
        actors.push_back({.record = record,
                          .flags = flags_that_hold(keys),
                          .wait = keys.number("wait"),
                          .delay = keys.number("delay"),
                          .count = keys.number("count"),
                          .range = keys.number("range"),
                          .team = std::string(keys.kind.keys.contains("team") ? keys.text("team") : "")});
        read_duty(actors.back(), keys, scene, names);
    }
    for (const Mover& mover : scene.behaviour.movers) {
        Actor& actor = actors[scene.entities[mover.entity].record];
        actor.mover = &mover;
        actor.cues.clear();
        for (const MoverStop& stop : mover.stops)
            actor.cues.push_back(
                {.name = std::string(
                     stop.entity != none ? classes.keys_of(scene.entities[stop.entity]).text("pathtarget") : "")});
    }
    return actors;
}

}  // namespace levelc::game
