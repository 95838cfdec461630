#include "formats/bmp/bmp.hpp"
#include "formats/image/image.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

constexpr ImageSource sources[] = {
    single_image_source<bmp::size, bmp::decode, bmp::is_opaque>("bmp", "BMP images", ".bmp")};

}  // namespace

LEVELC_PLUGIN(.image_sources = sources)
