// The fog that a level asks for.
#pragma once

#include <levelc/scene.hpp>

namespace levelc::game {

/// As in Quake's engines: at a distance d in map units, a share exp(-(density * d / 64)^2) of a colour is left.
struct Fog {
    double density = 0;
    std::optional<Vec3> color{};  // from 0 to 1
};

/// "DENSITY", "DENSITY R G B" or "none"; nothing if it is neither.
std::optional<Fog> parse_fog(std::string_view text);

/// From the world's keys. A value that fits no form gets a warning, and gives no fog.
Fog fog_of(const Entity& world, Diagnostics& diagnostics);

}  // namespace levelc::game
