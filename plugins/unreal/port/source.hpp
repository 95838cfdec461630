// A level from its source brushes, by CSG.
#pragma once

#include "plugins/unreal/port/textures.hpp"

#include <levelc/plugin.hpp>

namespace levelc::unreal {

Scene build_from_brushes(std::vector<Actor> actors, Context& context);

void summarize_portals(std::size_t count, Context& context);

inline constexpr std::array reader_passes = {Pass{.name = "skip-unseen",
                                                  .help = "do not draw the faces that CSG has buried",
                                                  .stage = Stage::expand,
                                                  .run = skip_unseen_faces}};

}  // namespace levelc::unreal
