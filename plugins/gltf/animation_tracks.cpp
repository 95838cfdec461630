#include "plugins/gltf/animation_tracks.hpp"

#include <levelc/entity.hpp>

#include <set>

namespace levelc::gltf {
namespace {

constexpr std::size_t max_path_corners = 1024;
constexpr double largest_key = 1e6;
constexpr double pause_until_fired = 1;  // seconds, in place of a wait that only the game can end

/// As in Quake, 0 stands for the default.
double key_or(const Entity& entity, std::string_view key, double fallback) {
    const double value = number_of(entity, key).value_or(0);
    return value != 0 ? std::clamp(value, -largest_key, largest_key) : fallback;
}

Vec3 bounded(Vec3 v) {
    for (std::size_t axis = 0; axis < 3; ++axis)
        v[axis] = std::clamp(v[axis], -largest_key, largest_key);
    return v;
}

Vec3 angles_key(const Entity& entity, std::string_view key) { return bounded(vector_of(entity, key).value_or(Vec3{})); }

bool has_flag(const Entity& entity, int flag) {
    return (static_cast<int>(key_or(entity, "spawnflags", 0)) & flag) != 0;
}

double speed_of(const Entity& entity, double fallback) {
    return std::max(std::abs(key_or(entity, "speed", fallback)), 1e-3);
}

/// Undoes the profile's transform.
Vec3 map_point(const Vec3& point, const Scene& scene) {
    return bounded((scene.up == UpAxis::y ? Vec3{point.x, -point.z, point.y} : point) / scene.scale);
}

Box map_box(const Box& box, const Scene& scene) {
    Box result;
    extend(result, map_point(box.min, scene));
    extend(result, map_point(box.max, scene));
    return result;
}

/// One degree about the axis that the flags choose.
Vec3 unit_turn(const Entity& entity, int about_x, int about_y) {
    constexpr int reverse = 2;
    const Vec3 turn = has_flag(entity, about_x)   ? Vec3{0, 0, 1}
                      : has_flag(entity, about_y) ? Vec3{1, 0, 0}
                                                  : Vec3{0, 1, 0};
    return has_flag(entity, reverse) ? -turn : turn;
}

void go_to(Track& track, Pose pose, double seconds) {
    pose.time = track.poses.back().time + seconds;
    track.poses.push_back(pose);
}

/// With a negative `wait` it stays there.
Track there_and_back(const Pose& rest, const Pose& there, double seconds, double wait) {
    Track track{{rest}};
    go_to(track, there, seconds);
    if (wait >= 0) {
        go_to(track, there, wait);
        go_to(track, rest, seconds);
    }
    return track;
}

/// A ported level gives `_key_angles` to a door that turns in a way that its class cannot say.
Track door_track(const Entity& door, Pose open, double seconds) {
    constexpr int starts_open = 1, toggle = 32;
    const bool is_button = base_class(door) == "func_button";
    Pose closed;
    if (find_property(door, "_key_angles") != nullptr) {
        closed.angles = angles_key(door, "_built_angles");
        open.angles = angles_key(door, "_key_angles");
    }
    const Vec3 built_angles = closed.angles;
    if (!is_button && has_flag(door, starts_open))
        std::swap(closed, open);
    const double wait = has_flag(door, toggle) ? pause_until_fired : key_or(door, "wait", is_button ? 1 : 3);
    return {there_and_back(closed, open, seconds, wait).poses, built_angles};
}

Track slide_track(const Entity& door, const Vec3& size, double usual_lip, double usual_speed) {
    const Angles angles = angles_of(door);
    const Vec3 given = bounded({angles.pitch, angles.yaw, 0}), way = forward_of({given.x, given.y});
    const double extent = std::abs(way.x) * size.x + std::abs(way.y) * size.y + std::abs(way.z) * size.z;
    const double distance = key_or(door, "distance", extent - key_or(door, "lip", usual_lip));
    return door_track(door, {.offset = way * distance}, std::abs(distance) / speed_of(door, usual_speed));
}

Track swing_track(const Entity& door) {
    const double distance = key_or(door, "distance", 90);
    return door_track(door, {.angles = unit_turn(door, 64, 128) * distance}, std::abs(distance) / speed_of(door, 100));
}

Track lift_track(const Entity& lift, const Vec3& size) {
    const double height = key_or(lift, "height", size.z - 8);
    return there_and_back({.offset = {0, 0, -height}}, {}, std::abs(height) / speed_of(lift, 150),
                          std::abs(key_or(lift, "wait", 3)));
}

Track spin_track(const Entity& rotor) {
    const double turn = key_or(rotor, "speed", 100) < 0 ? -360 : 360;
    return there_and_back({}, {.angles = unit_turn(rotor, 4, 8) * turn}, 360 / speed_of(rotor, 100), -1);
}

/// The train's lowest corner follows the path, to its end or until it comes to a corner for the second time.
Track train_track(const Scene& scene, const Entity& train, const Box& bounds, const PathCorners& corners) {
    Track track{.built_angles = angles_key(train, "_built_angles")};
    double speed = speed_of(train, 100);
    std::set<const Entity*> visited;
    for (const Entity* from = &train; visited.size() < max_path_corners;) {
        const auto found = corners.find(text_of(*from, "target"));
        if (found == corners.end())
            break;
        const Entity& corner = *found->second;
        const Pose pose{.offset = map_point(vector_of(corner, "origin").value_or(Vec3{}), scene) - bounds.min,
                        .angles = angles_key(corner, "_key_angles")};
        if (track.poses.empty()) {
            track.poses.push_back(pose);
        } else {
            const Pose last = track.poses.back();
            const double seconds = length(pose.offset - last.offset) / speed;
            go_to(track, pose, seconds == 0 && pose.angles != last.angles ? 1 : seconds);
        }
        if (!visited.insert(&corner).second)
            break;
        if (const double wait = key_or(corner, "wait", 0); wait != 0)
            go_to(track, pose, wait < 0 ? pause_until_fired : wait);
        speed = speed_of(corner, speed);
        from = &corner;
    }
    return track;
}

}  // namespace

PathCorners path_corners_of(const Scene& scene) {
    PathCorners corners;
    for (const Entity& entity : scene.entities)
        if (!entity.omitted && base_class(entity) == "path_corner" && !text_of(entity, "targetname").empty())
            corners.emplace(text_of(entity, "targetname"), &entity);
    return corners;
}

Track track_of(const Scene& scene, const Record& record, const PathCorners& corners) {
    const Entity& entity = scene.entities[record.entity];
    if (is_empty(record.bounds) || is_static(entity))
        return {};
    const std::string_view name = base_class(entity);
    const Box bounds = map_box(record.bounds, scene);
    if (name == "func_door")
        return slide_track(entity, bounds.max - bounds.min, 8, 100);
    if (name == "func_button")
        return slide_track(entity, bounds.max - bounds.min, 4, 40);
    if (name == "func_door_rotating")
        return swing_track(entity);
    if (name == "func_plat")
        return lift_track(entity, bounds.max - bounds.min);
    if (name == "func_rotating")
        return spin_track(entity);
    return name == "func_train" ? train_track(scene, entity, bounds, corners) : Track{};
}

}  // namespace levelc::gltf
