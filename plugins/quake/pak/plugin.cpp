#include "formats/pak/pak.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

constexpr ImageSource sources[] = {{.name = "pak",
                                    .help = "Quake, Quake 2 and Half-Life archives",
                                    .extensions = ".pak",
                                    .list_files = pak::list_files,
                                    .unpack = pak::unpack}};

}  // namespace

LEVELC_PLUGIN(.image_sources = sources)
