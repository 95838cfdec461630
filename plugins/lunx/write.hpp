// The writers of .lunx files and of ROMs that show one.
#pragma once

#include "plugins/common/ds/compile.hpp"
#include "plugins/common/exposure/exposure.hpp"

#include <levelc/plugin.hpp>

namespace levelc::lunx {

void check_camera(const Value& value);

inline constexpr Option options[] = {
    {"lunx.grid",
     OptionType::number,
     "0.25",
     "The step of vertices, in map units; a level may span 65,535 steps",
     {},
     1.0 / 4096,
     16},
    {"lunx.texture_memory",
     OptionType::integer,
     "524288",
     "Bytes for texels; images are reduced until they fit",
     {},
     0,
     LUNX_TEXTURE_MEMORY},
    {"lunx.palette_memory", OptionType::integer, "98304", "Bytes for palettes", {}, 0, LUNX_PALETTE_MEMORY},
    {"lunx.main_memory", OptionType::integer, "3145728", "Bytes that the whole file may take", {}, 0, 1 << 30},
    {"lunx.opacity", OptionType::number, "0.7", "Of liquids and other translucent faces", {}, 0, 1},
    exposure::gamma_option("lunx.gamma", "auto"),
    exposure::highlights_option("lunx.highlights"),
    {"lunx.compress", OptionType::flag, "false",
     "Where memory is short, images may be compressed; the file is then version 2"},
    {"lunx.sky", OptionType::flag, "true", "Sky faces show a sky at infinity; off, they wear its image like any wall"},
    {.key = "lunx.fog",
     .fallback = "auto",
     .help = "\"DENSITY R G B\" as in Quake, none, or auto for the map's fog key",
     .check = check_fog},
    {"lunx.far",
     OptionType::number,
     "0",
     "Nothing is drawn beyond this many map units, and fog hides the edge; 0 for no limit",
     {},
     0,
     131072},
    {"lunx.views",
     OptionType::integer,
     "2000",
     "How many views the frame budget is measured from; 0 for none",
     {},
     0,
     1000000},
    {.key = "nds.camera",
     .type = OptionType::text,
     .help = "\"X Y Z YAW\" or \"X Y Z YAW PITCH\": the viewer starts flying there, not at the player start",
     .check = check_camera},
};

/// Also makes sure that there is a viewer, before any time goes into the level.
void prepare_for_rom(Needs& needs, const Scene& scene, Context& context);

/// Checks the file against the profile's limits, and reports its sizes and its frame budget.
Words compile_level(const Scene& scene, Context& context);

void write_lunx(const Scene& scene, WriteContext& context);
void write_rom(const Scene& scene, WriteContext& context);

}  // namespace levelc::lunx
