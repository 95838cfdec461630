#include "plugins/quake/fgd/definitions.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

constexpr Reader readers[] = {{
    .name = "fgd",
    .help = "entity definitions for TrenchBroom, J.A.C.K. and Hammer",
    .extensions = ".fgd",
    .recognizes = fgd::looks_like_definitions,
    .read = fgd::read_definitions,
}};

constexpr Writer writers[] = {{
    .name = "fgd",
    .help = "entity definitions for TrenchBroom, J.A.C.K. and Hammer",
    .extensions = ".fgd",
    .kinds = "definitions level",
    .write = fgd::write_definitions,
    .editable = true,
}};

}  // namespace

LEVELC_PLUGIN(.readers = readers, .writers = writers)
