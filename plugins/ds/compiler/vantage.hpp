// Where to look at a level from, if it does not say.
#pragma once

#include <levelc/entity.hpp>

namespace levelc::lunx {

struct Vantage {
    Vec3 eye{};  // in the Scene's space
    Angles gaze{};
};

/// The seeded view that sees furthest; if none is surrounded by the level, one from above.
Vantage find_vantage(const Scene& scene);

}  // namespace levelc::lunx
