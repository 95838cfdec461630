#include "formats/image/image.hpp"
#include "formats/jpeg/jpeg.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

constexpr ImageSource sources[] = {
    single_image_source<jpeg::size, jpeg::decode, jpeg::is_opaque>("jpeg", "JPEG images", ".jpg .jpeg")};

}  // namespace

LEVELC_PLUGIN(.image_sources = sources)
