#include <levelc/plugin.hpp>

#include "plugins/lemmings/art/describe.hpp"
#include "plugins/lemmings/levels/options.hpp"
#include "plugins/lemmings/levels/scene.hpp"
#include "plugins/lemmings/nxlv/nxlv.hpp"

namespace {

using namespace levelc;

constexpr Reader readers[] = {
    {.name = "nxlv",
     .help = "Lemmings level, from NeoLemmix, SuperLemmix or LemmingsJS",
     .extensions = ".nxlv .sxlv",
     .recognizes = lemmings::is_nxlv,
     .read = lemmings::read_nxlv,
     .describe = lemmings::describe_level},
    {.name = "nxlv-pack",
     .help = "NeoLemmix level pack: its folder, or its levels.nxmi",
     .extensions = ".nxmi",
     .read_pack = lemmings::read_nxlv_pack,
     .describe = lemmings::describe_level,
     .folder_index = lemmings::pack_index},
};

constexpr Writer writers[] = {
    {.name = "nxlv",
     .help = "Lemmings level for NeoLemmix or LemmingsJS",
     .extensions = ".nxlv .sxlv",
     .kinds = lemmings::scene_kind,
     .write = lemmings::write_nxlv,
     .editable = true},
    {.name = "registry",
     .help = "The Lemmings style registry in force, as YAML",
     .extensions = ".yaml",
     .kinds = lemmings::scene_kind,
     .write = lemmings::write_registry,
     .editable = true},
};

}  // namespace

LEVELC_PLUGIN(.readers = readers, .writers = writers, .options = lemmings::options)
