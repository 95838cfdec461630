// What a moving entity does once it is set going, going by the classes and keys of Quake and Quake 2.
#pragma once

#include <levelc/scene.hpp>

#include <map>
#include <string_view>

namespace levelc::gltf {

/// Between two poses each number changes at a steady rate.
struct Pose {
    double time = 0;  // in seconds
    Vec3 offset{};    // from where the brushes were built, in map units with Z up
    Vec3 angles{};    // pitch, yaw and roll in degrees
};

struct Track {
    std::vector<Pose> poses{};  // one round, from where the entity rests; none if it never moves
    Vec3 built_angles{};        // the angles at which the brushes stand as they were built
};

/// The first `path_corner` of each `targetname`.
using PathCorners = std::map<std::string_view, const Entity*>;

PathCorners path_corners_of(const Scene& scene);

Track track_of(const Scene& scene, const Record& record, const PathCorners& corners);

}  // namespace levelc::gltf
