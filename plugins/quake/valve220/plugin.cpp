#include "formats/map/identify.hpp"
#include "plugins/quake/map/external.hpp"
#include "plugins/quake/map/options.hpp"
#include "plugins/quake/map/reader.hpp"
#include "plugins/quake/map/writer.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

constexpr Reader readers[] = {{
    .name = "valve220",
    .help = "Valve 220 map, from TrenchBroom, J.A.C.K. or Hammer",
    .extensions = ".map",
    .recognizes = [](std::string_view bytes) { return map::family_of(bytes) == map::Family::valve; },
    .read = map::read_level,
    .passes = map::reader_passes,
    .explain_mistake = map::explain_lookalike,
}};

constexpr Writer writers[] = {{
    .name = "valve220",
    .help = "Valve 220 map",
    .extensions = ".map",
    .needs = {.brushes = true},
    .adjust_needs = map::allow_patches,
    .write = map::write_valve,
    .editable = true,
}};

}  // namespace

LEVELC_PLUGIN(.readers = readers, .writers = writers, .options = map::options)
