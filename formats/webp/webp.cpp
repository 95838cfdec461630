#include "formats/webp/webp.hpp"

#include "formats/image/image.hpp"

#include <webp/decode.h>

namespace levelc::webp {
namespace {

const std::uint8_t* data_of(std::string_view bytes) { return reinterpret_cast<const std::uint8_t*>(bytes.data()); }

WebPBitstreamFeatures features_of(std::string_view bytes, FileId file) {
    WebPBitstreamFeatures features{};
    if (!bytes.starts_with("RIFF") || WebPGetFeatures(data_of(bytes), bytes.size(), &features) != VP8_STATUS_OK)
        throw Error(at_offset(file, 0), "bad-image", "this is not a WebP image");
    return features;
}

}  // namespace

ImageSize size(std::string_view bytes, FileId file) {
    const WebPBitstreamFeatures features = features_of(bytes, file);
    if (features.has_animation != 0)
        throw Error({file}, "bad-image", "this WebP is an animation; save one frame of it");
    return checked_image_size(features.width, features.height, {file});
}

Image decode(std::string_view bytes, FileId file) {
    Image image = blank_image(size(bytes, file));
    const int stride = static_cast<int>(4 * image.width);
    if (WebPDecodeRGBAInto(data_of(bytes), bytes.size(), image.rgba.data(), image.rgba.size(), stride) == nullptr)
        throw Error({file}, "bad-image", "the WebP image is damaged");
    return image;
}

bool is_opaque(std::string_view bytes) { return features_of(bytes, 0).has_alpha == 0; }

}  // namespace levelc::webp
