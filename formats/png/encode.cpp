#include "formats/image/image.hpp"
#include "formats/png/png.hpp"

#include <png.h>

#include <bit>
#include <unordered_map>

namespace levelc::png {
namespace {

struct Paletted {
    std::vector<Color> palette;  // in order of first use
    std::vector<std::uint8_t> indices;
};

std::optional<Paletted> with_palette(const Image& image) {
    Paletted result{{}, std::vector<std::uint8_t>(image.rgba.size() / 4)};
    std::unordered_map<std::uint32_t, std::size_t> places;
    for (std::size_t pixel = 0; pixel < result.indices.size(); ++pixel) {
        const Color color = pixel_at(image, pixel);
        const auto [place, fresh] = places.try_emplace(std::bit_cast<std::uint32_t>(color), places.size());
        if (fresh)
            result.palette.push_back(color);
        if (result.palette.size() > 256)
            return std::nullopt;
        result.indices[pixel] = static_cast<std::uint8_t>(place->second);
    }
    return result;
}

}  // namespace

std::string encode(const Image& image) {
    if (!image.png.empty())
        return image.png;
    if (image.rgba.size() != 4 * pixel_count({image.width, image.height}))
        throw Error({}, "bad-image", "an image's pixels do not match its size");

    const auto paletted = with_palette(image);
    png_image encoder{};
    encoder.version = PNG_IMAGE_VERSION;
    encoder.width = image.width;
    encoder.height = image.height;
    encoder.format = paletted ? PNG_FORMAT_RGBA_COLORMAP : PNG_FORMAT_RGBA;
    encoder.colormap_entries = paletted ? static_cast<png_uint_32>(paletted->palette.size()) : 0;

    constexpr std::size_t room_for_chunks = 2048;
    png_alloc_size_t length = image.rgba.size() + image.rgba.size() / 8 + 2 * image.height + room_for_chunks;
    std::string bytes(length, 0);
    const std::uint8_t* const pixels = paletted ? paletted->indices.data() : image.rgba.data();
    const Color* const palette = paletted ? paletted->palette.data() : nullptr;
    if (png_image_write_to_memory(&encoder, bytes.data(), &length, 0, pixels, 0, palette) == 0)
        throw Error({}, "bad-image", concat("an image could not be stored as PNG: ", std::data(encoder.message)));
    bytes.resize(length);
    bytes.shrink_to_fit();
    return bytes;
}

}  // namespace levelc::png
