#include "framework/core/images/alpha.hpp"

#include <levelc/entity.hpp>
#include <levelc/image.hpp>

namespace levelc::core {

Look look_of(const Image& image) {
    constexpr std::uint8_t slack = 5;  // paint programs leave 254 where 255 was meant
    std::size_t clear = 0, solid = 0;
    for (std::size_t alpha = 3; alpha < image.rgba.size(); alpha += 4) {
        clear += image.rgba[alpha] <= slack ? 1 : 0;
        solid += image.rgba[alpha] >= 255 - slack ? 1 : 0;
    }
    const std::size_t faint = image.rgba.size() / 4 - clear - solid;
    if (clear + faint == 0)
        return Look::opaque;
    return faint <= std::min(clear, solid) ? Look::cutout : Look::translucent;
}

void clear_key_colors(Image& image, const Value& keys) {
    if (has_alpha(image))
        return;
    for (const Value& key : keys.items) {
        const std::optional<Vec3> color = parse_vector(key.text);
        for (auto pixel = image.rgba.begin(); color && pixel != image.rgba.end(); pixel += 4) {
            if (pixel[0] == color->x && pixel[1] == color->y && pixel[2] == color->z) {
                std::fill_n(pixel, 4, 0);
                image.png.clear();
            }
        }
    }
}

}  // namespace levelc::core
