// Holds a level's exits against the maps of its game.
#pragma once

#include "formats/lunx/file.hpp"

#include <levelc/context.hpp>

namespace levelc::lunx {

/// Warns of each exit whose `map` is not in the folder `lunx.maps`, as a file of the input's format. Without that key,
/// nothing is known of the game, and nothing is said.
void check_exits(const lunx_level& level, const Scene& scene, Context& context);

}  // namespace levelc::lunx
