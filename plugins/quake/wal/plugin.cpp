#include "plugins/quake/wal/textures.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

constexpr ImageSource sources[] = {{.name = "wal",
                                    .help = "Quake 2 textures, with their default flags",
                                    .extensions = ".wal",
                                    .size = wal::texture_size,
                                    .decode = wal::decode_texture,
                                    .facts = wal::texture_facts}};

}  // namespace

LEVELC_PLUGIN(.image_sources = sources)
