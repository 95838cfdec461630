#include "formats/def/def.hpp"
#include "plugins/quake/def/definitions.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

constexpr Reader readers[] = {{
    .name = "def",
    .help = "entity definitions for QuakeEd and Radiant",
    .extensions = ".def",
    .recognizes = def::recognizes,
    .read = def::read_definitions,
}};

}  // namespace

LEVELC_PLUGIN(.readers = readers)
