// What the image formats share.
#pragma once

#include <levelc/plugin.hpp>

#include <cstdint>
#include <span>

namespace levelc {

inline constexpr std::int64_t max_image_side = 8192;

/// The size that a file declares at `origin`, if it is within the limit.
inline ImageSize checked_image_size(std::int64_t width, std::int64_t height, SourcePos origin) {
    if (width <= 0 || height <= 0)
        throw Error(origin, "bad-image", concat("the image's size is given as ", width, " by ", height));
    if (width > max_image_side || height > max_image_side)
        throw Error(origin, "image-too-large",
                    concat("the image is ", width, " by ", height, "; the limit is ", max_image_side, " on a side"));
    return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

constexpr std::size_t pixel_count(ImageSize size) { return std::size_t{size.width} * size.height; }

/// Transparent black.
inline Image blank_image(ImageSize size) {
    return {.width = size.width, .height = size.height, .rgba = std::vector<std::uint8_t>(4 * pixel_count(size))};
}

/// `pixel` counts from the top left, row by row.
inline void set_pixel(Image& image, std::size_t pixel, Color color) {
    std::uint8_t* const channels = &image.rgba[4 * pixel];
    channels[0] = color.red;
    channels[1] = color.green;
    channels[2] = color.blue;
    channels[3] = color.alpha;
}

inline Color pixel_at(const Image& image, std::size_t pixel) {
    const std::uint8_t* const channels = &image.rgba[4 * pixel];
    return {channels[0], channels[1], channels[2], channels[3]};
}

inline Color palette_color(std::span<const Color> palette, std::size_t index, SourcePos origin) {
    if (index >= palette.size())
        throw Error(origin, "bad-image", concat("a pixel lies outside the palette of ", palette.size(), " colours"));
    return palette[index];
}

/// The bits of `packed` under `mask`, stretched to run from 0 to 255.
constexpr std::uint8_t masked_channel(std::uint32_t packed, std::uint32_t mask) {
    return static_cast<std::uint8_t>(mask == 0 ? 0 : (std::uint64_t{packed & mask} * 255 + mask / 2) / mask);
}

/// Some programs leave the fourth channel zero to mean that there is none.
inline void ignore_unused_alpha(Image& image) {
    for (std::size_t i = 3; i < image.rgba.size(); i += 4)
        if (image.rgba[i] != 0)
            return;
    for (std::size_t i = 3; i < image.rgba.size(); i += 4)
        image.rgba[i] = 255;
}

/// The plugin table's entry for a format that holds one image a file. `IsOpaque` is quick, and may miss some that are.
template <auto Size, auto Decode, auto IsOpaque>
constexpr ImageSource single_image_source(std::string_view name, std::string_view help, std::string_view extensions) {
    return {
        .name = name,
        .help = help,
        .extensions = extensions,
        .size = [](const File& file, std::string_view, Context&) { return Size(file.bytes, file.id); },
        .decode = [](const File& file, std::string_view, Context&) { return Decode(file.bytes, file.id); },
        .facts = [](const File& file,
                    std::string_view) { return IsOpaque(file.bytes) ? std::optional(TextureFacts{}) : std::nullopt; },
        .decode_alone = [](const File& file) { return Decode(file.bytes, file.id); }};
}

}  // namespace levelc
