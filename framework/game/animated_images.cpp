#include "framework/game/animated_images.hpp"

#include <levelc/contract.hpp>

namespace levelc::game {
namespace {

/// The left or the right square of an image that is twice as wide as it is high.
Image half_of(const Image& image, std::size_t half) {
    Image square{image.height, image.height};
    const std::size_t row = std::size_t{4} * square.width;
    for (std::size_t y = 0; y < square.height; ++y)
        std::copy_n(&image.rgba[(2 * y + half) * row], row, std::back_inserter(square.rgba));
    return square;
}

}  // namespace

std::optional<std::size_t> frame_mark_at(std::string_view name) {
    const std::size_t plus = name.find_last_of("/\\") + 1;
    if (name.size() < plus + 2 || name[plus] != '+')
        return std::nullopt;
    const char mark = lower(name[plus + 1]);
    return is_digit(mark) || (mark >= 'a' && mark <= 'j') ? std::optional(plus + 1) : std::nullopt;
}

bool has_sky_layers(const Image& image) {
    if (image.width != 2 * image.height)
        return false;
    const Image clouds = sky_layers_of(image).clouds;
    std::size_t holes = 0;
    for (std::size_t alpha = 3; alpha < clouds.rgba.size(); alpha += 4)
        holes += clouds.rgba[alpha] == 0 ? 1 : 0;
    return holes > clouds.rgba.size() / 4 / 16;
}

SkyLayers sky_layers_of(const Image& image) {
    LEVELC_ASSERT(image.width == 2 * image.height);
    SkyLayers layers{half_of(image, 0), half_of(image, 1)};
    for (std::size_t at = 0; at < layers.clouds.rgba.size(); at += 4) {
        std::uint8_t* const pixel = &layers.clouds.rgba[at];
        pixel[3] = (pixel[0] | pixel[1] | pixel[2]) == 0 ? 0 : pixel[3];
    }
    return layers;
}

}  // namespace levelc::game
