#include "plugins/lunx/write.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

constexpr Needs everything{.triangles = true, .hulls = true, .images = true, .cells = true, .light = true};

constexpr Writer writers[] = {{.name = "lunx",
                               .help = "Nintendo DS level: display lists, textures, visibility, light and collision",
                               .extensions = ".lunx",
                               .needs = everything,
                               .adjust_needs = lunx::ask_for_grid,
                               .write = lunx::write_lunx},
                              {.name = "nds",
                               .help = "Nintendo DS ROM: the level in a viewer that walks it",
                               .extensions = ".nds",
                               .needs = everything,
                               .adjust_needs = lunx::prepare_for_rom,
                               .write = lunx::write_rom}};

}  // namespace

LEVELC_PLUGIN(.writers = writers, .options = lunx::options)
