#include "plugins/quake/ent/definitions.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

constexpr Reader readers[] = {{
    .name = "ent",
    .help = "entity definitions for Radiant",
    .extensions = ".ent",
    .recognizes = ent::looks_like_definitions,
    .read = ent::read_definitions,
}};

constexpr Writer writers[] = {{
    .name = "ent",
    .help = "entity definitions for Radiant",
    .extensions = ".ent",
    .kinds = "definitions level",
    .write = ent::write_definitions,
    .editable = true,
}};

}  // namespace

LEVELC_PLUGIN(.readers = readers, .writers = writers)
