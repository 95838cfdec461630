// Where a leak's trail leaves the level.
#pragma once

#include "plugins/ds/html/layers.hpp"

#include <span>

namespace levelc::html {

/// The point of the trail, which must have one, at which the void opens up. It is in the Scene's space.
Vec3 hole_on(std::span<const Vec3> trail, const Layers& layers, const Scene& scene);

}  // namespace levelc::html
