#include "framework/game/movers.hpp"

#include "framework/game/mover_keys.hpp"
#include "framework/game/names.hpp"

namespace levelc::game {
namespace {

constexpr std::size_t most_path_corners = 1024;
constexpr double until_fired = -1, slowest = 1e-3;

/// An entity that has brushes.
struct Body {
    MoverKeys keys;
    Box bounds;

    double extent(const Vec3& way) const { return extent_along(bounds.max - bounds.min, way); }
    Vec3 origin() const { return bounded(keys.entity.pivot.value_or(Vec3{})); }
    double lip() const { return keys.has("zero_lip") && number_of(keys.entity, "lip") == 0 ? 0 : keys.number("lip"); }

    /// One degree about the axis that the flags choose.
    Vec3 unit_turn() const {
        const Vec3 turn = keys.has("about_x") ? Vec3{0, 0, 1} : keys.has("about_y") ? Vec3{1, 0, 0} : Vec3{0, 1, 0};
        return keys.has("reverse") ? -turn : turn;
    }
};

/// A ported level gives `_key_angles` to a door that turns in a way that its class cannot say.
void lay_door(Mover& door, const MoverKeys& keys, MoverStop open, double distance) {
    MoverStop shut;
    if (find_property(keys.entity, "_key_angles") != nullptr) {
        door.built_angles = shut.angles = keys.vector("_built_angles");
        open.angles = keys.vector("_key_angles");
    }
    if (keys.has("starts_open"))  // it was built shut to be lit so, and works the other way round
        std::swap(shut, open);
    shut.seconds = std::abs(distance) / door.speed;
    open.wait = door.toggles || keys.has("gold_key") || keys.has("silver_key") ? until_fired : keys.number("wait");
    door.stops = {shut, open};
}

void lay_slide(Mover& door, const Body& body) {
    const Vec3 way = body.keys.direction();
    const double distance =
        body.keys.has("stays_put") ? 0 : body.keys.number("distance", body.extent(way) - body.lip());
    lay_door(door, body.keys, {.offset = way * distance}, distance);
}

void lay_swing(Mover& door, const Body& body) {
    const double degrees = body.keys.number("distance");
    lay_door(door, body.keys, {.angles = body.unit_turn() * degrees}, degrees);
}

/// It draws aside or down, pauses, and then slides along its `angle`.
void lay_secret_door(Mover& door, const Body& body) {
    const MoverKeys& keys = body.keys;
    const Vec3 ahead = keys.direction();
    const Vec3 right = forward_of({.yaw = std::fmod(angles_of(keys.entity).yaw, 360) - 90});
    const Vec3 aside = keys.has("down_first") ? cross(ahead, right) : keys.has("left_first") ? -right : right;
    const double width = keys.number("t_width", body.extent(aside)),
                 length = keys.number("t_length", body.extent(ahead));
    door.stops = {
        {.seconds = std::abs(width) / door.speed},
        {.offset = aside * width, .seconds = std::abs(length) / door.speed, .wait = keys.number("pause")},
        {.offset = aside * width + ahead * length, .wait = keys.has("stays_open") ? until_fired : keys.number("wait")}};
}

/// A lift is built at the top. One that starts open waits there until it is fired.
void lay_lift(Mover& lift, const Body& body) {
    const double height = body.keys.number("height", body.extent({0, 0, 1}) - body.lip());
    lift.stops = {{.offset = {0, 0, -height}, .seconds = std::abs(height) / lift.speed},
                  {.wait = lift.toggles ? until_fired : body.keys.number("wait")}};
    lift.first_stop = body.keys.has("starts_open") ? 1 : 0;
}

void lay_rotor(Mover& rotor, const Body& body) {
    if (const double speed = body.keys.number("speed"); speed != 0)
        rotor.stops = {{.seconds = 360 / rotor.speed}, {.angles = body.unit_turn() * (speed < 0 ? -360 : 360)}};
}

/// A round of a sine wave, as a train's way.
void lay_wave(Mover& train, const MoverKeys& keys, const MoverStop& crest, double period) {
    constexpr int steps = 16;
    for (int step = 0; step < steps; ++step) {
        const double share = std::sin(radians(360 * (1.0 * step / steps - keys.number("phase"))));
        train.stops.push_back({crest.offset * share, crest.angles * share, period / steps});
    }
    train.loop = 0;
}

/// Its `speed` is the time for a round.
void lay_bobber(Mover& train, const MoverKeys& keys) {
    const Vec3 way = keys.has("along_x") ? Vec3{1, 0, 0} : keys.has("along_y") ? Vec3{0, 1, 0} : Vec3{0, 0, 1};
    lay_wave(train, keys, {.offset = way * keys.number("height")}, train.speed);
}

/// Its `speed` is the angle to either side, and its length below the pivot sets the time.
void lay_pendulum(Mover& train, const Body& body) {
    constexpr double gravity = 800, shortest = 8;
    const double length = std::max(std::abs(body.origin().z - body.bounds.min.z), shortest);
    lay_wave(train, body.keys, {.angles = {0, 0, body.keys.number("speed")}},
             2 * std::numbers::pi * std::sqrt(3 * length / gravity));
}

/// The level's paths.
struct Tracks {
    const Scene& scene;
    EntityNames names;
    MoverClasses& classes;
};

void time_path(Mover& train, const MoverKeys& keys, const Tracks& tracks) {
    std::vector<MoverStop>& stops = train.stops;
    const auto corner_at = [&](const MoverStop& stop) {
        return tracks.classes.keys_of(tracks.scene.entities[stop.entity]);
    };
    double speed = train.speed;
    for (std::size_t i = 0; i < stops.size() && (i + 1 < stops.size() || train.loop != none); ++i) {
        const MoverStop& next = stops[i + 1 < stops.size() ? i + 1 : train.loop];
        speed = std::abs(corner_at(stops[i]).number("speed", keys.has("speed_lasts") ? speed : train.speed));
        const double seconds = length(next.offset - stops[i].offset) / std::max(speed, slowest);
        stops[i].seconds = corner_at(next).has("jumps")                     ? 0
                           : seconds == 0 && next.angles != stops[i].angles ? 1
                                                                            : seconds;
    }
}

/// One point of the train follows the path, to its end or until it comes to a stop for the second time.
void lay_path(Mover& train, const Body& body, const Tracks& tracks) {
    const MoverKeys& keys = body.keys;
    const Vec3 rider = keys.has("by_origin")   ? body.origin()
                       : keys.has("by_centre") ? centre(body.bounds)
                                               : body.bounds.min;
    train.built_angles = keys.vector("_built_angles");
    std::vector<MoverStop>& stops = train.stops;
    for (Index at = tracks.names.target_of(keys.entity); at != none && stops.size() < most_path_corners;) {
        if (const auto earlier = std::ranges::find(stops, at, &MoverStop::entity); earlier != stops.end()) {
            train.loop = static_cast<Index>(earlier - stops.begin());
            break;
        }
        const MoverKeys corner = tracks.classes.keys_of(tracks.scene.entities[at]);
        stops.push_back({.offset = corner.vector("origin") - rider,
                         .angles = corner.vector("_key_angles"),
                         .wait = corner.has("holds") ? until_fired : corner.number("wait", keys.number("pause")),
                         .entity = at});
        at = tracks.names.target_of(corner.entity);
    }
    time_path(train, keys, tracks);
}

MoverKind kind_of(Motion motion) {
    using enum Motion;
    if (motion == ride || motion == bob || motion == sway)
        return MoverKind::train;
    if (motion == press || motion == twist)
        return MoverKind::button;
    return motion == lift ? MoverKind::lift : motion == spin ? MoverKind::rotor : MoverKind::door;
}

void lay_way(Mover& mover, Motion motion, const Body& body, const Tracks& tracks) {
    switch (motion) {
        case Motion::slide:
        case Motion::press:
            return lay_slide(mover, body);
        case Motion::swing:
        case Motion::twist:
            return lay_swing(mover, body);
        case Motion::secret:
            return lay_secret_door(mover, body);
        case Motion::lift:
            return lay_lift(mover, body);
        case Motion::ride:
            return lay_path(mover, body, tracks);
        case Motion::spin:
            return lay_rotor(mover, body);
        case Motion::bob:
            return lay_bobber(mover, body.keys);
        case Motion::sway:
            return lay_pendulum(mover, body);
        case Motion::still:
            return;
    }
}

}  // namespace

std::vector<Mover> movers_of(const Scene& scene, std::span<const MoverRule> rules, std::string_view family) {
    MoverClasses classes(rules, family);
    const Tracks tracks{scene, EntityNames(scene), classes};
    std::vector<Mover> movers;
    for (const Record& record : scene.records) {
        const Entity& entity = scene.entities[record.entity];
        if (is_empty(record.bounds) || is_static(entity))
            continue;
        const Body body{classes.keys_of(entity), {bounded(record.bounds.min), bounded(record.bounds.max)}};
        const Motion motion = body.keys.kind.motion.value_or(Motion::still);
        Mover mover{.entity = record.entity,
                    .kind = kind_of(motion),
                    .speed = std::max(std::abs(body.keys.number("speed")), slowest),
                    .toggles = body.keys.has("toggles"),
                    .starts_moving = body.keys.has("starts_on")};
        lay_way(mover, motion, body, tracks);
        if (!mover.stops.empty())
            movers.push_back(std::move(mover));
    }
    return movers;
}

}  // namespace levelc::game
