#include "formats/image/image.hpp"
#include "formats/png/png.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

constexpr ImageSource sources[] = {single_image_source<png::size, png::decode>("png", "PNG images", ".png")};

}  // namespace

LEVELC_PLUGIN(.image_sources = sources)
