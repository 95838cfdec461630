// `misc_external_map`: an entity that stands for the brushes of another map.
#pragma once

#include <levelc/plugin.hpp>

#include <array>

namespace levelc::map {

inline constexpr std::size_t max_external_depth = 16;

/// Throws Error for a map that includes itself.
void expand_external_maps(Scene& scene, Context& context);

inline constexpr std::array reader_passes = {Pass{.name = "external-maps",
                                                  .help = "imports the brushes of each misc_external_map",
                                                  .stage = Stage::expand,
                                                  .run = expand_external_maps}};

}  // namespace levelc::map
