// What Source's compiler does to a level before it looks at the geometry. A written .map has none of it done.
#pragma once

#include <levelc/plugin.hpp>

#include <array>

namespace levelc::hammer {

/// Removes the brushes that only carry displacements, and makes each brush entity's `origin` its pivot.
void prepare_source_level(Scene& scene, Context& context);

inline constexpr std::array source_passes = {Pass{.name = "source-brushes",
                                                  .help = "drops the brushes under displacements, and sets pivots",
                                                  .stage = Stage::expand,
                                                  .run = prepare_source_level}};

}  // namespace levelc::hammer
