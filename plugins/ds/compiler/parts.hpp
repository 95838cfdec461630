// What the game's rules make of each entity, for lunx_play.h to play.
#pragma once

#include "formats/lunx/file.hpp"
#include "framework/game/mover_rules.hpp"

namespace levelc::lunx {

/// Fills the tables of parts and waypoints. The level must have its entities and models.
void add_parts(Level& level, const Scene& scene, std::span<const game::MoverRule> rules);

}  // namespace levelc::lunx
