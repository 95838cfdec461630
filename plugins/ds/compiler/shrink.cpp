#include "plugins/ds/compiler/shrink.hpp"

#include "formats/lunx/texture.hpp"

#include <array>
#include <bit>
#include <cstring>

namespace levelc::lunx {
namespace {

bool is_by_halving(std::uint32_t from, std::uint32_t to) { return from % to == 0 && std::has_single_bit(from / to); }

struct Halving {
    Image half{};
    double error = 0;
};

Halving halve(const Image& image) {
    Image half = resized(image, halved(size_of(image)));
    const double error = error_between(image, half);
    return {std::move(half), error};
}

/// The same for an opaque image. Pixels go through local arrays of a fixed length, for which compilers make vector
/// code.
Halving halve_opaque(const Image& image) {
    using Run = std::array<std::uint8_t, 4 * smallest_side>;
    const ImageSize size = halved(size_of(image));
    const std::size_t row_bytes = std::size_t{4} * size.width;
    Image half{size.width, size.height, std::vector<std::uint8_t>(image.rgba.size() / 2)};
    std::int64_t sum = 0;
    for (std::size_t at = 0; at < half.rgba.size(); at += sizeof(Run)) {
        Run a, b, means;
        if (size.width == image.width) {
            const std::uint8_t* const upper = &image.rgba[at + (at & ~(row_bytes - 1))];
            std::memcpy(a.data(), upper, a.size());
            std::memcpy(b.data(), upper + row_bytes, b.size());
        } else {
            for (std::size_t i = 0; i < a.size(); i += 4) {
                std::memcpy(&a[i], &image.rgba[2 * (at + i)], 4);
                std::memcpy(&b[i], &image.rgba[2 * (at + i) + 4], 4);
            }
        }
        int squares = 0;
        for (std::size_t i = 0; i < means.size(); ++i) {
            means[i] = static_cast<std::uint8_t>((a[i] + b[i] + 1) >> 1);
            const auto off_a = static_cast<std::int16_t>(a[i] - means[i]),
                       off_b = static_cast<std::int16_t>(b[i] - means[i]);
            squares += off_a * off_a + off_b * off_b;
        }
        sum += squares;
        std::memcpy(&half.rgba[at], means.data(), means.size());
    }
    return {std::move(half), static_cast<double>(sum) / static_cast<double>(image.rgba.size())};
}

}  // namespace

Image shrunk(const Image& image, ImageSize size) {
    if (size == size_of(image) || !is_by_halving(image.width, size.width) ||
        !is_by_halving(image.height, size.height) || has_alpha(image))
        return resized(image, size);
    const std::size_t across = image.width / size.width, down = image.height / size.height;
    const std::size_t row_bytes = std::size_t{4} * image.width, half = across * down / 2;
    const int shift = std::countr_zero(across * down);
    Image result{size.width, size.height, std::vector<std::uint8_t>(std::size_t{4} * size.width * size.height, 255)};
    std::uint8_t* mean = result.rgba.data();
    for (std::size_t y = 0; y < size.height; ++y) {
        const std::uint8_t* corner = &image.rgba[y * down * row_bytes];
        for (std::size_t x = 0; x < size.width; ++x, corner += 4 * across, mean += 4) {
            std::size_t red = half, green = half, blue = half;
            for (std::size_t row = 0; row < down * row_bytes; row += row_bytes) {
                for (std::size_t at = row; at < row + 4 * across; at += 4) {
                    red += corner[at];
                    green += corner[at + 1];
                    blue += corner[at + 2];
                }
            }
            mean[0] = static_cast<std::uint8_t>(red >> shift);
            mean[1] = static_cast<std::uint8_t>(green >> shift);
            mean[2] = static_cast<std::uint8_t>(blue >> shift);
        }
    }
    return result;
}

std::vector<double> halving_errors(const Image& image) {
    const auto step = has_alpha(image) ? halve : halve_opaque;
    std::vector<double> errors;
    Halving last;
    for (const Image* from = &image; std::max(from->width, from->height) > smallest_side; from = &last.half) {
        last = step(*from);
        errors.push_back(last.error);
    }
    return errors;
}

}  // namespace levelc::lunx
