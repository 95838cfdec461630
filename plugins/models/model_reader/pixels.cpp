#include "plugins/models/model_reader/pixels.hpp"

#include "formats/image/image.hpp"
#include "plugins/models/model_reader/builder.hpp"
#include "plugins/models/model_reader/gltf_file.hpp"

#include <levelc/image.hpp>

namespace levelc::model_reader {
namespace {

/// Calls `change(Color& own, Color other)` for each pixel, with the pixel at that place of the other image.
template <class Change>
void overlay(Image& image, const Image& other, const Change& change) {
    for (std::size_t y = 0; y < image.height; ++y) {
        for (std::size_t x = 0; x < image.width; ++x) {
            Color own = pixel_at(image, y * image.width + x);
            change(own, pixel_at(other, y * other.height / image.height * other.width + x * other.width / image.width));
            set_pixel(image, y * image.width + x, own);
        }
    }
}

Vec3 light_of(Color color) {
    static const std::array<double, 256> linear = [] {
        std::array<double, 256> table{};
        for (std::size_t i = 0; i < table.size(); ++i) {
            const double x = static_cast<double>(i) / 255;
            table[i] = x <= 0.04045 ? x / 12.92 : std::pow((x + 0.055) / 1.055, 2.4);
        }
        return table;
    }();
    return {linear[color.red], linear[color.green], linear[color.blue]};
}

}  // namespace

void tint(Image& image, Color color) {
    for (std::size_t i = 0; i < image.rgba.size(); i += 4)
        for (std::size_t k = 0; const unsigned share : {color.red, color.green, color.blue}) {
            std::uint8_t& channel = image.rgba[i + k++];
            channel = static_cast<std::uint8_t>((channel * share + 127) / 255);
        }
}

void cut_at(Image& image, double least_alpha) {
    for (std::size_t alpha = 3; alpha < image.rgba.size(); alpha += 4)
        image.rgba[alpha] = image.rgba[alpha] >= 255 * least_alpha ? 255 : 0;
}

void add_glow(Image& image, const Image& glow, const Vec3& factor) {
    overlay(image, glow, [&](Color& own, Color added) {
        if (const Vec3 light = light_of(added); light != Vec3{}) {
            const Vec3 sum = light_of(own) + Vec3{light.x * factor.x, light.y * factor.y, light.z * factor.z};
            own = color_of(srgb_from_linear(sum), own.alpha / 255.0);
        }
    });
}

void thin(Image& image, const Image& map, double share) {
    overlay(image, map, [&](Color& own, Color other) {
        own.alpha = static_cast<std::uint8_t>(std::lround(own.alpha * (1 - share * other.red / 255)));
    });
}

Image with_mirror_images(Image image, bool across, bool down) {
    constexpr std::uint32_t longest = max_image_side / 2;
    const ImageSize size{across ? std::min(image.width, longest) : image.width,
                         down ? std::min(image.height, longest) : image.height};
    if (size != size_of(image))
        image = resized(image, size);
    Image result = blank_image({size.width * (across ? 2 : 1), size.height * (down ? 2 : 1)});
    const auto folded = [](std::size_t at, std::size_t side) { return at < side ? at : 2 * side - 1 - at; };
    for (std::size_t y = 0; y < result.height; ++y)
        for (std::size_t x = 0; x < result.width; ++x)
            set_pixel(result, y * result.width + x,
                      pixel_at(image, folded(y, size.height) * size.width + folded(x, size.width)));
    return result;
}

}  // namespace levelc::model_reader
