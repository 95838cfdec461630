#include "formats/unr/package.hpp"
#include "plugins/unreal/port/options.hpp"
#include "plugins/unreal/port/source.hpp"
#include "plugins/unreal/unr/reader.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

constexpr Reader readers[] = {{
    .name = "unr",
    .help = "Unreal 1 level package, as its editor compiled it",
    .extensions = ".unr .wot",
    .recognizes = unr::recognizes,
    .read = unr::read_scene,
    .passes = unreal::reader_passes,
}};

}  // namespace

LEVELC_PLUGIN(.readers = readers, .options = unreal::options)
