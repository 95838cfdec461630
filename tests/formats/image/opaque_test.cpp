// The quick test for PNGs that never use their alpha channel.
#include "plugins/images/png/opaque.hpp"
#include "formats/png/png.hpp"

#include <levelc/bytes.hpp>

#include <gtest/gtest.h>
#include <zlib.h>

namespace levelc {
namespace {

constexpr std::size_t side = 3;

void add_chunk(std::string& file, std::string_view type, std::string_view data) {
    const std::string body = concat(type, data);
    put<std::uint32_t, std::endian::big>(file, static_cast<std::uint32_t>(data.size()));
    file += body;
    put<std::uint32_t, std::endian::big>(
        file, static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size())));
}

/// The five predictors of the PNG specification.
int predicted(int filter, int left, int up, int corner) {
    const int guess = left + up - corner;
    const int paeth =
        std::min({left, up, corner}, [&](int a, int b) { return std::abs(guess - a) < std::abs(guess - b); });
    return std::array{0, left, up, (left + up) / 2, paeth}[filter];
}

/// Every row has the one filter, and every alpha is 255 but that of the pixel `faint`.
std::string png_of(int filter, std::size_t channels, std::size_t faint) {
    const auto at = [&](std::size_t x, std::size_t y, std::size_t channel) {
        if (x >= side || y >= side)
            return 0;
        return channel + 1 < channels ? static_cast<int>(40 * x + 7 * y) : y * side + x == faint ? 254 : 255;
    };
    std::string rows;
    for (std::size_t y = 0; y < side; ++y) {
        rows += static_cast<char>(filter);
        for (std::size_t x = 0; x < side; ++x)
            for (std::size_t c = 0; c < channels; ++c)
                rows += static_cast<char>(at(x, y, c) -
                                          predicted(filter, at(x - 1, y, c), at(x, y - 1, c), at(x - 1, y - 1, c)));
    }
    std::string packed(200, '\0'), header, file = "\x89PNG\r\n\x1A\n";
    uLongf size = packed.size();
    compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(rows.data()), rows.size());
    put<std::uint32_t, std::endian::big>(header, side);
    put<std::uint32_t, std::endian::big>(header, side);
    add_chunk(file, "IHDR", header + std::string{8, channels == 4 ? '\6' : '\4', 0, 0, 0});
    add_chunk(file, "IDAT", packed.substr(0, 5));
    add_chunk(file, "IDAT", packed.substr(5, size - 5));
    add_chunk(file, "IEND", "");
    return file;
}

TEST(OpaquePng, NoticesOneFaintPixelAnywhereUnderEveryFilter) {
    for (int filter = 0; filter < 5; ++filter) {
        for (const std::size_t channels : {2U, 4U}) {
            EXPECT_EQ(png::decode(png_of(filter, channels, 4)).rgba.at(4 * 4 + 3), 254)
                << "libpng agrees with the test";
            for (std::size_t faint = 0; faint <= side * side; ++faint)
                EXPECT_EQ(png::is_opaque(png_of(filter, channels, faint)), faint == side * side)
                    << filter << ' ' << faint;
        }
    }
}

}  // namespace
}  // namespace levelc
