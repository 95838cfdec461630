#include "plugins/unreal/utx/textures.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

constexpr ImageSource sources[] = {{.name = "utx",
                                    .help = "Unreal 1 packages, with textures of 8 bits",
                                    .extensions = ".utx .u .unr .wot",
                                    .list = utx::list_textures,
                                    .size = utx::texture_size,
                                    .decode = utx::decode_texture,
                                    .facts = utx::texture_facts}};

}  // namespace

LEVELC_PLUGIN(.image_sources = sources)
