#include "plugins/quake/wad/textures.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

constexpr ImageSource sources[] = {{.name = "wad",
                                    .help = "Quake WAD2 and Half-Life WAD3 texture archives",
                                    .extensions = ".wad",
                                    .list = wad::list_textures,
                                    .size = wad::texture_size,
                                    .decode = wad::decode_texture}};

}  // namespace

LEVELC_PLUGIN(.image_sources = sources)
