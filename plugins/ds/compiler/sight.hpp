// What can be seen from a point, in all directions.
#pragma once

#include "plugins/ds/compiler/scenery.hpp"

namespace levelc::lunx {

/// How much of the DS's screen an item would take, in a view towards it.
struct Glimpse {
    Index item = 0;
    float seen = 0;
    float behind_sky = 0;  // where it shows only because sky faces are left out
};

struct Sight {
    Vec3 eye{};
    std::vector<Glimpse> glimpses{};  // of the items that take any of the screen
};

/// Renders the items as the DS would, but coarsely. `shift` moves the pixels by up to half of one either way, so that
/// eyes which are close together do not all miss the same thin things.
Sight look_around(const Scenery& scenery, std::span<const Index> items, const Vec3& eye, Vec2 shift);

}  // namespace levelc::lunx
