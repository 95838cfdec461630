#include "plugins/models/gltf/sky.hpp"

#include <bit>
#include <numbers>

namespace levelc::gltf {
namespace {

constexpr std::uint32_t widest_panorama = 4096, layer_panorama_width = 2048;

/// `color_towards` takes a direction of the map, and returns channels out of 255.
template <class ColorTowards>
Image panorama_by(std::uint32_t width, const ColorTowards& color_towards) {
    constexpr double pi = std::numbers::pi;
    std::vector<Vec2> headings;
    headings.reserve(width);
    for (std::uint32_t x = 0; x < width; ++x) {
        const double yaw = pi - 2 * pi * (x + 0.5) / width;
        headings.push_back({std::cos(yaw), std::sin(yaw)});
    }
    Image image{width, width / 2};
    image.rgba.reserve(std::size_t{4} * image.width * image.height);
    for (std::uint32_t y = 0; y < image.height; ++y) {
        const double from_top = pi * (y + 0.5) / image.height, out = std::sin(from_top), up = std::cos(from_top);
        for (const Vec2& heading : headings) {
            const Vec3 color = color_towards(Vec3{heading.x * out, heading.y * out, up});
            for (const double channel : {color.x, color.y, color.z, 255.0})
                image.rgba.push_back(static_cast<std::uint8_t>(std::lround(channel)));
        }
    }
    return image;
}

Vec3 rgb_of(const Image& image, std::size_t pixel) {
    const std::uint8_t* const rgb = &image.rgba[4 * pixel];
    return {1.0 * rgb[0], 1.0 * rgb[1], 1.0 * rgb[2]};
}

/// Bilinear. `at` is in shares of the image's sides.
Vec3 filtered(const Image& image, Vec2 at) {
    const double x = at.x * image.width - 0.5, y = at.y * image.height - 0.5, left = std::floor(x), top = std::floor(y);
    const auto inside = [](double place, double side) {
        return static_cast<std::size_t>(std::clamp(place, 0.0, side - 1));
    };
    const auto along = [&](double row) {
        const std::size_t start = inside(row, image.height) * image.width;
        return mix(rgb_of(image, start + inside(left, image.width)),
                   rgb_of(image, start + inside(left + 1, image.width)), x - left);
    };
    return mix(along(top), along(top + 1), y - top);
}

struct BoxSide {
    Vec3 ahead, right, down;
};

constexpr std::array<BoxSide, 6> box_sides{{{{1, 0, 0}, {0, -1, 0}, {0, 0, -1}},
                                            {{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}},
                                            {{0, 1, 0}, {1, 0, 0}, {0, 0, -1}},
                                            {{0, -1, 0}, {-1, 0, 0}, {0, 0, -1}},
                                            {{0, 0, 1}, {0, -1, 0}, {1, 0, 0}},
                                            {{0, 0, -1}, {0, -1, 0}, {-1, 0, 0}}}};

}  // namespace

Image panorama_of_box(std::span<const NamedImage> sides) {
    const std::uint32_t width = std::min(4 * std::bit_ceil(sides[0].image->width), widest_panorama);
    return panorama_by(width, [&](const Vec3& direction) {
        const auto side =
            std::ranges::max_element(box_sides, {}, [&](const BoxSide& s) { return dot(s.ahead, direction); });
        const Vec3 point = direction / dot(side->ahead, direction);
        return filtered(*sides[side - box_sides.begin()].image,
                        {(1 + dot(point, side->right)) / 2, (1 + dot(point, side->down)) / 2});
    });
}

Image panorama_of_layer(const Image& layer) {
    constexpr double flattening = 3, repeats_to_horizon = 378.0 / 128;
    return panorama_by(layer_panorama_width, [&](const Vec3& direction) {
        const Vec3 point = normalized({direction.x, direction.y, direction.z * flattening}) * repeats_to_horizon;
        // The nearest texel keeps the layer's few colours, which makes a far smaller PNG than a blend would.
        const auto texel = [](double repeats, std::uint32_t side) {
            return static_cast<std::size_t>((repeats - std::floor(repeats)) * side) % side;
        };
        return rgb_of(layer, texel(point.y, layer.height) * layer.width + texel(point.x, layer.width));
    });
}

Image clear_day_panorama() {
    constexpr Vec3 horizon{196, 210, 224}, zenith{72, 118, 184};
    return panorama_by(256, [&](const Vec3& direction) { return mix(horizon, zenith, std::max(direction.z, 0.0)); });
}

Color sky_color_of(const Image& panorama) {
    const std::size_t count = panorama.rgba.size() / 4 / 2;
    Vec3 sum;
    for (std::size_t i = 0; i < count; ++i)
        sum += rgb_of(panorama, i);
    const auto mean = [&](double total) {
        return static_cast<std::uint8_t>(std::lround(total / static_cast<double>(count)));
    };
    return {mean(sum.x), mean(sum.y), mean(sum.z)};
}

}  // namespace levelc::gltf
