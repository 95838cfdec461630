#include "formats/image/image.hpp"
#include "formats/jpeg/jpeg.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

constexpr ImageSource jpeg_source() {
    ImageSource source =
        single_image_source<jpeg::size, jpeg::decode, jpeg::is_opaque>("jpeg", "JPEG images", ".jpg .jpeg");
    source.as_jpeg = [](const File& file, std::string_view, Context&) { return jpeg::copy(file.bytes, file.id); };
    return source;
}

constexpr ImageSource sources[] = {jpeg_source()};

}  // namespace

LEVELC_PLUGIN(.image_sources = sources)
