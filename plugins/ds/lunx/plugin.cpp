#include "plugins/ds/lunx/info.hpp"
#include "plugins/ds/lunx/rom.hpp"
#include "plugins/ds/lunx/write.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

constexpr Reader readers[] = {{.name = "lunx",
                               .help = "Nintendo DS level, for --info only",
                               .extensions = ".lunx",
                               .recognizes = lunx::is_lunx,
                               .read = lunx::read_lunx,
                               .describe = lunx::describe_level},
                              {.name = "nds",
                               .help = "The levels in a Nintendo DS ROM, for --info only",
                               .extensions = ".nds",
                               .read_pack = lunx::read_rom,
                               .describe = lunx::describe_level},
                              {.name = "arm9",
                               .help = "A Nintendo DS program, to be made a ROM",
                               .extensions = ".arm9",
                               .read = lunx::read_program}};

constexpr Writer writers[] = {{.name = "lunx",
                               .help = "Nintendo DS level: display lists, textures, visibility, light and collision",
                               .extensions = ".lunx",
                               .needs = lunx::ds_needs,
                               .adjust_needs = lunx::prepare_for_lunx,
                               .write = lunx::write_lunx},
                              {.name = "nds",
                               .help = "Nintendo DS ROM: the level in a viewer that walks it, or a program",
                               .extensions = ".nds",
                               .kinds = "level ds-program",
                               .needs = lunx::ds_needs,
                               .adjust_needs = lunx::prepare_for_rom,
                               .write = lunx::write_rom}};

}  // namespace

LEVELC_PLUGIN(.readers = readers, .writers = writers, .options = lunx::ds_keys)
