// The light of Quake, Half-Life and Quake 2.
#pragma once

#include "plugins/quake/bsp/source.hpp"

namespace levelc::bsp {

/// As the game shows it when the level starts. Empty for a level that was compiled without light.
Lighting light_of_faces(const Source& source, std::span<const Entity> entities, Context& context);

}  // namespace levelc::bsp
