#include "formats/t3d/t3d.hpp"
#include "plugins/unreal/port/options.hpp"
#include "plugins/unreal/port/source.hpp"
#include "plugins/unreal/t3d/reader.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

constexpr Reader readers[] = {{
    .name = "t3d",
    .help = "Unreal text: a map, clipboard text or one brush",
    .extensions = ".t3d",
    .recognizes = t3d::recognizes,
    .read = t3d::read_scene,
    .passes = unreal::reader_passes,
}};

}  // namespace

LEVELC_PLUGIN(.readers = readers, .options = unreal::options)
