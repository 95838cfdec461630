// A mover's way as one round that a viewer can play.
#pragma once

#include <levelc/behaviour.hpp>

namespace levelc::gltf {

/// Between two poses each number changes at a steady rate.
struct Pose {
    double time = 0;  // in seconds
    Vec3 offset{};    // as a MoverStop's
    Vec3 angles{};
};

/// From where the mover rests, until it is back there or stays away.
std::vector<Pose> track_of(const Mover& mover);

}  // namespace levelc::gltf
