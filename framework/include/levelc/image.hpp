// Getting at an image's pixels, and changing its size.
#pragma once

#include <levelc/context.hpp>

namespace levelc {

inline ImageSize size_of(const Image& image) { return {image.width, image.height}; }

/// How many texels make one repeat of a material that has an image, which may have been reduced.
inline ImageSize texel_size_of(const Material& material) {
    return material.width > 0 ? ImageSize{material.width, material.height} : size_of(*material.image);
}

/// The file that an image was copied from; empty if it has only pixels.
inline const std::string& file_of(const Image& image) { return image.jpeg.empty() ? image.png : image.jpeg; }
inline std::string_view file_extension_of(const Image& image) { return image.jpeg.empty() ? ".png" : ".jpg"; }

/// The image itself if it has pixels, and otherwise its file decoded. Throws Error.
inline std::shared_ptr<const Image> with_pixels(const std::shared_ptr<const Image>& image, Context& context) {
    if (!image || !image->rgba.empty())
        return image;
    const File file{context.input().id, file_extension_of(*image), file_of(*image)};
    return std::make_shared<const Image>(context.decode_image(file));
}

/// Whether any pixel is less than opaque.
inline bool has_alpha(const Image& image) {
    for (std::size_t alpha = 3; alpha < image.rgba.size(); alpha += 4)
        if (image.rgba[alpha] != 255)
            return true;
    return false;
}

/// Both sides are halved alike, until neither is longer than `longest_side`.
constexpr ImageSize reduced_size(ImageSize size, std::uint32_t longest_side) {
    while (std::max(size.width, size.height) > std::max(longest_side, 1U))
        size = {(size.width + 1) / 2, (size.height + 1) / 2};
    return size;
}

/// Each texel becomes the mean of the area that it covers.
inline Image resized(const Image& image, ImageSize size) {
    if (size == size_of(image))
        return {size.width, size.height, image.rgba};
    // How much of the source's texel `from` lies in the texel `to`, which is `scale` of them wide.
    const auto coverage = [](std::size_t from, std::size_t to, double scale) {
        const auto source = static_cast<double>(from), start = static_cast<double>(to) * scale;
        return std::max(0.0, std::min(source + 1, start + scale) - std::max(source, start));
    };
    Image result{size.width, size.height};
    result.rgba.reserve(std::size_t{4} * size.width * size.height);
    const double scale_x = 1.0 * image.width / size.width, scale_y = 1.0 * image.height / size.height;
    for (std::size_t y = 0; y < size.height; ++y) {
        for (std::size_t x = 0; x < size.width; ++x) {
            Vec3 color;
            double opacity = 0;  // weights the colour, so that holes lend it nothing
            for (std::size_t v = y * image.height / size.height; v * size.height < (y + 1) * image.height; ++v) {
                for (std::size_t u = x * image.width / size.width; u * size.width < (x + 1) * image.width; ++u) {
                    const std::uint8_t* source = &image.rgba[4 * (v * image.width + u)];
                    const double weight = coverage(u, x, scale_x) * coverage(v, y, scale_y) * source[3];
                    color += Vec3{1.0 * source[0], 1.0 * source[1], 1.0 * source[2]} * weight;
                    opacity += weight;
                }
            }
            color = opacity > 0 ? color / opacity : color;
            for (const double channel : {color.x, color.y, color.z, opacity / (scale_x * scale_y)})
                result.rgba.push_back(static_cast<std::uint8_t>(std::lround(channel)));
        }
    }
    return result;
}

}  // namespace levelc
