// The profile's `lunx.*` keys, and their typed values.
#pragma once

#include "formats/lunx/file.hpp"
#include "framework/game/fog.hpp"

#include <levelc/exposure.hpp>

#include <optional>

namespace levelc::lunx {

struct DsOptions {
    double step = 0.25;       // of the vertices, in output units; a power of two
    bool may_coarsen = true;  // that step, for a level that is too wide for it
    std::int64_t texture_memory = 0, palette_memory = 0, main_memory = 0;
    bool compress = false;
    std::vector<std::string> listed_textures{};  // `textures.order`
    double opacity = 1;                          // of translucent faces that have none of their own
    bool sky = true;
    std::optional<game::Fog> fog{};  // in place of the map's
    double far_limit = 0;            // in map units; 0 for none
    std::size_t views = 0;
    double reserve = 0;      // the share of a frame that is kept for the game
    bool visibility = true;  // `cells.visibility`
    FileId input = 0;        // for messages about the level as a whole
    SourcePos scale_origin{};
    unsigned jobs = 1;
};

DsOptions ds_options(Context& context);

/// Throws Error unless it suits `lunx.grid`.
void check_grid(const Value& value);

/// Throws Error unless it suits `lunx.fog`.
void check_fog(const Value& value);

/// X, Y, Z, yaw and pitch; nothing if the key is empty. Throws Error unless it suits `nds.camera`.
std::optional<std::array<double, 5>> camera_in(const Value& value);

/// Each module that compiles for the DS declares these, so that it works without the others.
inline constexpr Option ds_keys[] = {
    {.key = "lunx.grid",
     .fallback = "auto",
     .help = "The step of vertices, in map units; a level may span 65,535. auto is 0.25, or more if it must be",
     .check = check_grid},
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
    gamma_option("lunx.gamma", "auto"),
    highlights_option("lunx.highlights"),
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
    {"lunx.reserve",
     OptionType::number,
     "0.1",
     "The share of each frame that is kept for the game's own objects",
     {},
     0,
     0.75},
    {"lunx.views",
     OptionType::integer,
     "2000",
     "How many views the frame budget is measured from; 0 for none",
     {},
     0,
     1000000},
    {"lunx.maps", OptionType::path, "", "The folder of the game's maps; an exit that names none of them is a warning"},
    {"nds.title", OptionType::text, "",
     "What a console's menu shows, in up to three lines; by default the input's name"},
    {"nds.icon", OptionType::path, "", "An image for that menu; it is fitted to 32 by 32 pixels and 15 colours"},
    {.key = "nds.camera",
     .type = OptionType::text,
     .help = "\"X Y Z YAW\" or \"X Y Z YAW PITCH\": the viewer starts flying there, not at the player start",
     .check = [](const Value& value) { camera_in(value); }},
};

}  // namespace levelc::lunx
