#include "formats/image/image.hpp"
#include "formats/png/png.hpp"
#include "plugins/images/png/opaque.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

constexpr ImageSource png_source() {
    ImageSource source = single_image_source<png::size, png::decode, png::is_opaque>("png", "PNG images", ".png");
    source.as_png = [](const File& file, std::string_view, Context&) { return png::copy(file.bytes, file.id); };
    return source;
}

constexpr ImageSource sources[] = {png_source()};

}  // namespace

LEVELC_PLUGIN(.image_sources = sources)
