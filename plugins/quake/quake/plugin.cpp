#include "formats/map/identify.hpp"
#include "plugins/quake/map/external.hpp"
#include "plugins/quake/map/options.hpp"
#include "plugins/quake/map/reader.hpp"
#include "plugins/quake/map/writer.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

constexpr Reader readers[] = {{
    .name = "quake",
    .help = "Standard map: Quake 1 to 3, Hexen 2, Daikatana, QuArK, Radiant",
    .extensions = ".map",
    .recognizes = [](std::string_view bytes) { return map::family_of(bytes) == map::Family::standard; },
    .read = map::read_level,
    .passes = map::reader_passes,
}};

constexpr Writer writers[] = {{
    .name = "quake",
    .help = "Standard Quake map",
    .extensions = ".map",
    .needs = {.brushes = true},
    .adjust_needs = map::allow_patches,
    .write = map::write_standard,
    .editable = true,
}};

}  // namespace

LEVELC_PLUGIN(.readers = readers, .writers = writers, .options = map::options)
