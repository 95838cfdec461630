#include "plugins/ds/compiler/options.hpp"
#include "plugins/ds/lun/grf.hpp"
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
                               .needs = lun::lun_needs,
                               .adjust_needs = lun::adjust_needs,
                               .write = lun::write_scene},
                              {.name = "grf",
                               .help = "A .lun's textures, fitted to the DS's video memory, as files that libnds loads",
                               .extensions = ".grf",
                               .needs = lun::textured_needs,
                               .write = lun::write_grf}};

constexpr auto options = [] {
    std::array<Option, std::size(lun::options) + std::size(lunx::ds_keys)> all{};
    std::ranges::copy(lunx::ds_keys, std::ranges::copy(lun::options, all.begin()).out);
    return all;
}();

}  // namespace

LEVELC_PLUGIN(.readers = readers, .writers = writers, .options = options)
