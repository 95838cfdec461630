#include "formats/zip/zip.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

constexpr ImageSource sources[] = {{.name = "zip",
                                    .help = "ZIP archives, as Quake 3 and its heirs use them",
                                    .extensions = ".pk3 .dpk .zip",
                                    .list_files = zip::list_files,
                                    .unpack = zip::unpack}};

}  // namespace

LEVELC_PLUGIN(.image_sources = sources)
