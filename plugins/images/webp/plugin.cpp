#include "formats/image/image.hpp"
#include "formats/webp/webp.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

constexpr ImageSource sources[] = {
    single_image_source<webp::size, webp::decode, webp::is_opaque>("webp", "WebP images", ".webp")};

}  // namespace

LEVELC_PLUGIN(.image_sources = sources)
