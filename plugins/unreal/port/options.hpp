// The profile keys of both Unreal plugins.
#pragma once

#include <levelc/options.hpp>

#include <array>

namespace levelc::unreal {

void check_class_map(const Value& classes);
void check_class_defaults(const Value& defaults);

inline constexpr std::array options = {
    Option{.key = "unreal.scale",
           .type = OptionType::number,
           .fallback = "1",
           .help = "map units in an Unreal unit",
           .min = 1.0 / 64,
           .max = 64},
    Option{.key = "unreal.wall",
           .type = OptionType::integer,
           .fallback = "16",
           .help = "how much rock to keep around the rooms, in Unreal units",
           .min = 4,
           .max = 4096},
    Option{.key = "unreal.convert",
           .type = OptionType::path,
           .help = "a file that renames textures; each line has the Unreal name, a package and the new name"},
    Option{.key = "unreal.package_folders",
           .type = OptionType::flag,
           .fallback = "false",
           .help = "name a texture Package.utx/Name where its package is known"},
    Option{.key = "unreal.classes",
           .type = OptionType::tree,
           .help = "entity classes for Unreal classes, as {MedBox: item_health}; an empty one leaves the actors out",
           .check = check_class_map},
    Option{.key = "unreal.defaults",
           .type = OptionType::tree,
           .help = "the properties that a game's classes have by default, as {Pond: {bWaterZone: true}}",
           .check = check_class_defaults},
    Option{.key = "unreal.liquids",
           .type = OptionType::flag,
           .fallback = "true",
           .help = "fill the zones of water, slime and lava with liquid brushes"},
    Option{.key = "unreal.portals",
           .type = OptionType::flag,
           .fallback = "false",
           .help = "keep the zone portals that can be seen, even if they are not the surface of a liquid"},
    Option{.key = "unreal.inlays",
           .type = OptionType::flag,
           .fallback = "true",
           .help = "show a solid that is added flush with an earlier face, as the editor does"},
    Option{.key = "unreal.source_brushes",
           .type = OptionType::flag,
           .fallback = "false",
           .help = "take a package's source brushes through CSG, in place of its compiled BSP"},
    Option{.key = "unreal.show",
           .type = OptionType::choice,
           .fallback = "level",
           .help = "the level; or, as a bare mesh, the file's polygons or the surface that CSG leaves",
           .choices = "level polygons surface"},
    Option{.key = "unreal.steps",
           .type = OptionType::integer,
           .fallback = "0",
           .help = "stop CSG after this many brushes; 0 for all",
           .min = 0,
           .max = 1e9},
};

}  // namespace levelc::unreal
