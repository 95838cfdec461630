#include "framework/game/movers.hpp"

#include "framework/game/names.hpp"

namespace levelc::game {
namespace {

constexpr std::size_t most_path_corners = 1024;
constexpr double largest_mover_key = 1e6, until_fired = -1;

Vec3 bounded(Vec3 v) {
    for (std::size_t axis = 0; axis < 3; ++axis)
        v[axis] = std::clamp(v[axis], -largest_mover_key, largest_mover_key);
    return v;
}

Vec3 vector_key(const Entity& entity, std::string_view key) { return bounded(vector_of(entity, key).value_or(Vec3{})); }

/// As in Quake, 0 stands for the default.
double key_or(const Entity& entity, std::string_view key, double fallback) {
    const double value = number_of(entity, key).value_or(0);
    return value != 0 ? std::clamp(value, -largest_mover_key, largest_mover_key) : fallback;
}

double speed_or(const Entity& entity, double fallback) {
    return std::max(std::abs(key_or(entity, "speed", fallback)), 1e-3);
}

/// An entity, read by the rules of its class.
struct MoverKeys {
    const Entity& entity;
    const MoverClass& kind;
    Box bounds;

    double number(std::string_view key) const { return key_or(entity, key, default_of(kind, key)); }
    bool has(std::string_view flag) const { return (spawnflags_of(entity) & bits_of(kind, flag)) != 0; }
    bool is_named() const { return !text_of(entity, "targetname").empty(); }
    double extent(const Vec3& way) const { return extent_along(bounds.max - bounds.min, way); }

    Angles facing() const {
        const Angles angles = angles_of(entity);
        const Vec3 given = bounded({angles.pitch, angles.yaw, 0});
        return {given.x, given.y};
    }

    /// One degree about the axis that the flags choose.
    Vec3 unit_turn() const {
        const Vec3 turn = has("about_x") ? Vec3{0, 0, 1} : has("about_y") ? Vec3{1, 0, 0} : Vec3{0, 1, 0};
        return has("reverse") ? -turn : turn;
    }
};

/// A ported level gives `_key_angles` to a door that turns in a way that its class cannot say.
void lay_door(Mover& door, const MoverKeys& keys, MoverStop open, double distance) {
    MoverStop shut;
    if (find_property(keys.entity, "_key_angles") != nullptr) {
        door.built_angles = shut.angles = vector_key(keys.entity, "_built_angles");
        open.angles = vector_key(keys.entity, "_key_angles");
    }
    if (keys.has("starts_open"))  // it was built shut to be lit so, and works the other way round
        std::swap(shut, open);
    shut.seconds = std::abs(distance) / door.speed;
    open.wait = door.toggles || keys.has("gold_key") || keys.has("silver_key") ? until_fired : keys.number("wait");
    door.stops = {shut, open};
}

void lay_slide(Mover& door, const MoverKeys& keys) {
    const Vec3 way = forward_of(keys.facing());
    const double distance = key_or(keys.entity, "distance", keys.extent(way) - keys.number("lip"));
    lay_door(door, keys, {.offset = way * distance}, distance);
}

/// It draws aside or down, and then slides along its `angle`.
void lay_secret_door(Mover& door, const MoverKeys& keys) {
    const Vec3 ahead = forward_of(keys.facing()), right = forward_of({.yaw = keys.facing().yaw - 90});
    const Vec3 aside = keys.has("down_first") ? cross(ahead, right) : keys.has("left_first") ? -right : right;
    const double width = key_or(keys.entity, "t_width", keys.extent(aside)),
                 length = key_or(keys.entity, "t_length", keys.extent(ahead));
    door.stops = {
        {.seconds = std::abs(width) / door.speed},
        {.offset = aside * width, .seconds = std::abs(length) / door.speed},
        {.offset = aside * width + ahead * length, .wait = keys.has("stays_open") ? until_fired : keys.number("wait")}};
}

/// A lift is built at the top. One with a name waits there until it is fired.
void lay_lift(Mover& lift, const MoverKeys& keys) {
    const double height = key_or(keys.entity, "height", keys.extent({0, 0, 1}) - default_of(keys.kind, "lip"));
    lift.stops = {{.offset = {0, 0, -height}, .seconds = std::abs(height) / lift.speed}, {.wait = keys.number("wait")}};
    lift.first_stop = keys.is_named() ? 1 : 0;
}

void lay_rotor(Mover& rotor, const MoverKeys& keys) {
    rotor.stops = {{.seconds = 360 / rotor.speed},
                   {.angles = keys.unit_turn() * (keys.number("speed") < 0 ? -360 : 360)}};
    rotor.starts_moving = keys.has("starts_moving") || !keys.is_named();
}

/// The least corner of the train's bounds follows the path, to its end or until it comes to a stop for the second time.
void lay_path(Mover& train, const MoverKeys& keys, const Scene& scene, const EntityNames& names) {
    train.built_angles = vector_key(keys.entity, "_built_angles");
    train.starts_moving = !keys.is_named();
    std::vector<MoverStop>& stops = train.stops;
    for (Index at = names.target_of(keys.entity); at != none && stops.size() < most_path_corners;) {
        if (const auto earlier = std::ranges::find(stops, at, &MoverStop::entity); earlier != stops.end()) {
            train.loop = static_cast<Index>(earlier - stops.begin());
            break;
        }
        const Entity& corner = scene.entities[at];
        stops.push_back({.offset = vector_key(corner, "origin") - keys.bounds.min,
                         .angles = vector_key(corner, "_key_angles"),
                         .wait = key_or(corner, "wait", 0),
                         .entity = at});
        at = names.target_of(corner);
    }
    double speed = train.speed;
    for (std::size_t i = 0; i < stops.size() && (i + 1 < stops.size() || train.loop != none); ++i) {
        const MoverStop& next = stops[i + 1 < stops.size() ? i + 1 : train.loop];
        speed = speed_or(scene.entities[stops[i].entity], speed);
        const double seconds = length(next.offset - stops[i].offset) / speed;
        stops[i].seconds = seconds == 0 && next.angles != stops[i].angles ? 1 : seconds;
    }
}

Mover mover_of(Index entity, Motion motion, const MoverKeys& keys, const Scene& scene, const EntityNames& names) {
    Mover mover{.entity = entity,
                .speed = speed_or(keys.entity, default_of(keys.kind, "speed")),
                .toggles = keys.has("toggles")};
    switch (motion) {
        case Motion::press:
            mover.kind = MoverKind::button;
            [[fallthrough]];
        case Motion::slide:
            lay_slide(mover, keys);
            break;
        case Motion::swing:
            lay_door(mover, keys, {.angles = keys.unit_turn() * keys.number("distance")}, keys.number("distance"));
            break;
        case Motion::secret:
            lay_secret_door(mover, keys);
            break;
        case Motion::lift:
            mover.kind = MoverKind::lift;
            lay_lift(mover, keys);
            break;
        case Motion::ride:
            mover.kind = MoverKind::train;
            lay_path(mover, keys, scene, names);
            break;
        case Motion::spin:
            mover.kind = MoverKind::rotor;
            lay_rotor(mover, keys);
            break;
        case Motion::still:
            break;
    }
    return mover;
}

}  // namespace

std::vector<Mover> movers_of(const Scene& scene, std::span<const MoverRule> rules, std::string_view family) {
    const EntityNames names(scene);
    std::vector<Mover> movers;
    for (const Record& record : scene.records) {
        const Entity& entity = scene.entities[record.entity];
        if (is_empty(record.bounds) || is_static(entity))
            continue;
        const MoverClass kind = mover_class(base_class(entity), rules, family);
        const MoverKeys keys{entity, kind, {bounded(record.bounds.min), bounded(record.bounds.max)}};
        if (Mover mover = mover_of(record.entity, kind.motion.value_or(Motion::still), keys, scene, names);
            !mover.stops.empty())
            movers.push_back(std::move(mover));
    }
    return movers;
}

}  // namespace levelc::game
