// The profile keys of the Lemmings plugins.
#pragma once

#include <levelc/options.hpp>

namespace levelc::lemmings {

inline constexpr Option options[] = {
    {.key = "lemmings.game",
     .type = OptionType::choice,
     .fallback = "auto",
     .help = "Whose ground set numbers a .lvl uses; auto goes by the game's files if it finds them, else is combined",
     .choices = "auto combined original ohno xmas"},
    {.key = "lemmings.registry", .type = OptionType::path_list, .help = "YAML files that add styles and pieces"},
    {.key = "lemmings.graphics",
     .type = OptionType::path_list,
     .help = "Folders with GROUNDxO.DAT and VGAGRx.DAT, or NeoLemmix's styles folder"},
    {.key = "lemmings.draw",
     .type = OptionType::choice,
     .fallback = "all",
     .help = "What a picture shows: all, or only the terrain pieces, with the rest transparent",
     .choices = "all terrain"},
    {.key = "lemmings.overlay",
     .type = OptionType::flag,
     .fallback = "false",
     .help = "Mark steel in cyan and triggers in magenta on a picture"},
    {.key = "lemmings.at", .type = OptionType::text, .help = "X,Y: a point whose topmost piece --info names"},
    {.key = "nxlv.dialect",
     .type = OptionType::choice,
     .fallback = "same",
     .help = "The dialect to write; same is the input's, or neolemmix for a classic level",
     .choices = "same neolemmix lemmingsjs"},
    {.key = "nxlv.read_as",
     .type = OptionType::choice,
     .fallback = "auto",
     .help = "The dialect of the input",
     .choices = "auto neolemmix lemmingsjs"},
    {.key = "lvl.index",
     .type = OptionType::integer,
     .fallback = "-1",
     .help = "Which level of a pack to read, from 0; -1 for all",
     .min = -1},
    {.key = "lvl.per_file",
     .type = OptionType::integer,
     .fallback = "0",
     .help = "Levels in each LEVELnnn.DAT, with the rest in the files numbered after it; 0 puts all in one",
     .min = 0,
     .max = 1024},
    {.key = "lvl.minutes",
     .type = OptionType::integer,
     .fallback = "0",
     .help = "The time for a level that has no limit; 0 gives 101",
     .min = 0,
     .max = 255},
};

}  // namespace levelc::lemmings
