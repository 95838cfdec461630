#include "formats/image/image.hpp"
#include "formats/tga/tga.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

constexpr ImageSource sources[] = {
    single_image_source<tga::size, tga::decode, tga::is_opaque>("tga", "TGA images", ".tga")};

}  // namespace

LEVELC_PLUGIN(.image_sources = sources)
