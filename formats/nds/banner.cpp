#include "formats/nds/banner.hpp"

#include "formats/lunx/palette.hpp"
#include "formats/lunx/texture.hpp"
#include "formats/nds/checksum.hpp"

#include <levelc/bytes.hpp>
#include <levelc/encoding.hpp>

namespace levelc::nds {
namespace {

constexpr std::uint32_t icon_side = 32, tile_side = 8;
constexpr std::size_t icon_colors = 16;  // the first is clear

std::u16string to_utf16(std::string_view text) {
    const std::string bytes = to_utf8(text);
    std::u16string units;
    for (std::size_t at = 0; at < bytes.size();) {
        const auto first = static_cast<std::uint8_t>(bytes[at++]);
        const int length = std::countl_one(first);
        char32_t code = first & 0x7FU >> length;
        for (int i = 1; i < length; ++i)
            code = code << 6U | (static_cast<std::uint8_t>(bytes[at++]) & 0x3FU);
        if (code > 0xFFFF) {
            units += static_cast<char16_t>(0xD800 + ((code - 0x10000) >> 10U));
            code = 0xDC00 + (code & 0x3FFU);
        }
        units += static_cast<char16_t>(code);
    }
    return units;
}

/// The image keeps its shape, in the middle of the square. Each pixel has its index in the palette.
lunx::Indexed indexed_icon(const Image& image) {
    const std::uint64_t longest = std::max(image.width, image.height);
    const auto fitted = [&](std::uint64_t side) {
        return static_cast<std::uint32_t>(std::max<std::uint64_t>(1, (side * icon_side + longest / 2) / longest));
    };
    const Image small = resized(image, {fitted(image.width), fitted(image.height)});
    const std::size_t left = (icon_side - small.width) / 2, top = (icon_side - small.height) / 2;

    std::vector<std::uint16_t> colors;
    std::vector<std::size_t> places;
    for (std::size_t pixel = 0; pixel < small.rgba.size() / 4; ++pixel) {
        const std::uint8_t* rgba = &small.rgba[4 * pixel];
        if (rgba[3] < 128)
            continue;
        colors.push_back(lunx::to_rgb15(rgba[0], rgba[1], rgba[2]));
        places.push_back((top + pixel / small.width) * icon_side + left + pixel % small.width);
    }

    const lunx::Indexed opaque = lunx::reduce_colors(colors, icon_colors - 1);
    lunx::Indexed icon{std::vector<std::uint16_t>(icon_colors), std::vector<std::uint8_t>(icon_side * icon_side)};
    std::ranges::copy(opaque.palette, icon.palette.begin() + 1);
    for (std::size_t i = 0; i < places.size(); ++i)
        icon.indices[places[i]] = static_cast<std::uint8_t>(opaque.indices[i] + 1);
    return icon;
}

/// Tile by tile, with the left pixel of each pair in the low half of a byte.
void put_icon(std::string& bytes, const lunx::Indexed& icon) {
    for (std::size_t top = 0; top < icon_side; top += tile_side)
        for (std::size_t left = 0; left < icon_side; left += tile_side)
            for (std::size_t y = top; y < top + tile_side; ++y)
                for (std::size_t x = left; x < left + tile_side; x += 2)
                    bytes +=
                        static_cast<char>(icon.indices[y * icon_side + x] | icon.indices[y * icon_side + x + 1] << 4U);
    for (const std::uint16_t color : icon.palette)
        put<std::uint16_t>(bytes, color);
}

}  // namespace

bool fits_banner(std::string_view title) {
    return to_utf16(title).size() <= longest_title &&
           static_cast<std::size_t>(std::ranges::count(title, '\n')) < most_title_lines;
}

Image plain_icon() {
    constexpr Color top{232, 200, 128, 255}, left{184, 120, 64, 255}, right{120, 72, 48, 255}, clear{0, 0, 0, 0};
    Image icon{icon_side, icon_side};
    for (std::uint32_t pixel = 0; pixel < icon_side * icon_side; ++pixel) {
        const std::uint32_t column = pixel % icon_side, row = pixel / icon_side;
        const double x = column - 15.5, y = row - 15.5, slope = std::abs(x) / 2;
        const bool is_outside = std::abs(x) > 14 || std::abs(y) > 15 - slope;
        const Color color = is_outside ? clear : y < -1 - slope ? top : x < 0 ? left : right;
        icon.rgba.insert(icon.rgba.end(), {color.red, color.green, color.blue, color.alpha});
    }
    return icon;
}

std::string make_banner(std::string_view title, const Image& icon) {
    constexpr int languages = 6;
    constexpr std::uint16_t version = 1;
    std::u16string units = to_utf16(title);
    units.resize(longest_title);
    if ((units.back() & 0xFC00U) == 0xD800)  // half a character
        units.back() = 0;
    units += u'\0';

    std::string content;
    put_icon(content, indexed_icon(icon));
    for (int language = 0; language < languages; ++language)
        for (const char16_t unit : units)
            put<std::uint16_t>(content, unit);

    std::string banner;
    put<std::uint16_t>(banner, version);
    put<std::uint16_t>(banner, crc16(content));
    banner.resize(0x20);
    return banner + content;
}

}  // namespace levelc::nds
