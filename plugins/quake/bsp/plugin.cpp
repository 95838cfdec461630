#include "formats/bsp/bsp.hpp"
#include "plugins/quake/bsp/reader.hpp"
#include "plugins/quake/map/options.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

constexpr Reader readers[] = {{
    .name = "bsp",
    .help = "compiled level of Quake, Half-Life, Quake 2 or Quake 3, with its light",
    .extensions = ".bsp",
    .recognizes = bsp::recognizes,
    .read = bsp::read_scene,
}};

}  // namespace

LEVELC_PLUGIN(.readers = readers, .options = map::options)
