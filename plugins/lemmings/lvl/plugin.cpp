#include <levelc/plugin.hpp>

#include "formats/lvl/dat.hpp"
#include "plugins/lemmings/art/describe.hpp"
#include "plugins/lemmings/levels/options.hpp"
#include "plugins/lemmings/levels/scene.hpp"
#include "plugins/lemmings/lvl/lvl.hpp"

namespace {

using namespace levelc;

constexpr Reader readers[] = {
    {.name = "lvl",
     .help = "Classic Lemmings level",
     .extensions = ".lvl",
     .recognizes = lemmings::is_lvl,
     .read = lemmings::read_lvl,
     .describe = lemmings::describe_level},
    {.name = "lvl-pack",
     .help = "Classic Lemmings level pack, LEVELnnn.DAT",
     .extensions = ".dat",
     .recognizes = lvl::is_container,
     .read_pack = lemmings::read_pack,
     .describe = lemmings::describe_level},
    {.name = "lvl-ground",
     .help = "Classic Lemmings ground set, GROUNDxO.DAT",
     .extensions = ".dat",
     .recognizes = lemmings::is_ground,
     .read = lemmings::read_ground,
     .describe = lemmings::describe_ground},
};

constexpr Writer writers[] = {
    {.name = "lvl",
     .help = "Classic Lemmings level",
     .extensions = ".lvl",
     .kinds = lemmings::scene_kind,
     .write = lemmings::write_lvl,
     .editable = true},
    {.name = "lvl-pack",
     .help = "Classic Lemmings level pack, LEVELnnn.DAT",
     .extensions = ".dat",
     .kinds = lemmings::scene_kind,
     .write_pack = lemmings::write_pack,
     .editable = true},
};

}  // namespace

LEVELC_PLUGIN(.readers = readers, .writers = writers, .options = lemmings::options)
