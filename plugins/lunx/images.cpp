#include "plugins/lunx/images.hpp"

#include "formats/lunx/texture.hpp"

namespace levelc::lunx {

Image tiled_to_smallest(const Image& image) {
    Image tiled{std::max(image.width, smallest_side), std::max(image.height, smallest_side)};
    for (std::size_t y = 0; y < tiled.height; ++y)
        for (std::size_t x = 0; x < tiled.width; x += image.width)
            std::copy_n(&image.rgba[4 * (y % image.height) * image.width], 4 * image.width,
                        std::back_inserter(tiled.rgba));
    return tiled;
}

Image with_sky_layers_joined(const Image& image) {
    Image joined{image.width, image.height, image.rgba};
    const std::size_t half_row = std::size_t{4} * image.height;
    std::size_t gaps = 0;
    for (std::size_t row = 0; image.width == 2 * image.height && row < joined.rgba.size(); row += 2 * half_row) {
        for (std::size_t at = row; at < row + half_row; at += 4) {
            std::uint8_t *cloud = &joined.rgba[at], *behind = cloud + half_row;
            const bool is_gap = cloud[3] == 0 || (cloud[0] | cloud[1] | cloud[2]) == 0;
            std::copy_n(is_gap ? behind : cloud, 4, is_gap ? cloud : behind);
            gaps += is_gap ? 1 : 0;
        }
    }
    return gaps > std::size_t{image.height} * image.height / 16 ? joined : image;
}

}  // namespace levelc::lunx
