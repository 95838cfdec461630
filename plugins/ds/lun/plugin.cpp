#include "plugins/ds/lun/read.hpp"
#include "plugins/ds/lun/write.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

constexpr Reader readers[] = {{.name = "lun",
                               .help = "LunnaEngine level, version 1",
                               .extensions = ".lun",
                               .recognizes = [](std::string_view bytes) { return bytes.starts_with(lun::magic); },
                               .read = lun::read_scene,
                               .describe = lun::describe}};

constexpr Writer writers[] = {{.name = "lun",
                               .help = "LunnaEngine level, version 1: fixed-point triangles and entities",
                               .extensions = ".lun",
                               .needs = {.triangles = true, .grid = 1 / lun::position_one},
                               .write = lun::write_scene}};

}  // namespace

LEVELC_PLUGIN(.readers = readers, .writers = writers, .options = lun::options)
