// The profile keys of both .map plugins.
#pragma once

#include <levelc/options.hpp>

#include <array>

namespace levelc::map {

inline constexpr std::array options = {
    Option{.key = "map.expand_external",
           .type = OptionType::flag,
           .fallback = "true",
           .help = "replace each misc_external_map with the brushes of the map that it names"},
    Option{.key = "map.patch_tolerance",
           .type = OptionType::number,
           .fallback = "1",
           .help = "how far, in map units, a patch's polygons may lie from its curve",
           .min = 0.01,
           .max = 1024},
    Option{.key = "map.game",
           .type = OptionType::text,
           .help = "the game that a written .map names for TrenchBroom; by default the input's, else Generic"},
    Option{.key = "map.write_textures",
           .type = OptionType::flag,
           .fallback = "false",
           .help = "write the level's images into the folder textures beside a written .map"},
};

}  // namespace levelc::map
