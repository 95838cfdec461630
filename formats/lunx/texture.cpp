#include "formats/lunx/texture.hpp"

#include "formats/lunx/compression.hpp"
#include "formats/lunx/palette.hpp"

#include <levelc/contract.hpp>

#include <bit>
#include <bitset>

namespace levelc::lunx {
namespace {

constexpr std::uint8_t half_opaque = 128;

struct FormatFacts {
    std::string_view name;
    unsigned bits_per_texel;
};

/// By the value of TEXIMAGE_PARAM. levelc writes neither the first nor a5i3, but a file may have them.
constexpr FormatFacts format_facts[] = {{"none", 0},      {"a3i5", 8},       {"colors4", 2}, {"colors16", 4},
                                        {"colors256", 8}, {"compressed", 3}, {"a5i3", 8},    {"direct", 16}};

unsigned bits_per_texel(Format format) { return format_facts[static_cast<std::size_t>(format)].bits_per_texel; }

std::uint16_t color_at(const Image& image, std::size_t pixel) {
    return to_rgb15(image.rgba[4 * pixel], image.rgba[4 * pixel + 1], image.rgba[4 * pixel + 2]);
}

/// The first value takes the lowest bits.
Words packed(std::span<const std::uint16_t> values, unsigned bits) {
    Words words((values.size() * bits + 127) / 128 * 4);
    for (std::size_t i = 0; i < values.size(); ++i)
        words[i * bits / 32] |= std::uint32_t{values[i]} << (i * bits % 32);
    return words;
}

std::uint32_t unpacked(const Words& words, std::size_t index, unsigned bits) {
    return words[index * bits / 32] >> (index * bits % 32) & ((1U << bits) - 1);
}

}  // namespace

std::string_view name_of(Format format) { return format_facts[static_cast<std::size_t>(format)].name; }

std::optional<Format> format_named(std::string_view name) {
    using enum Format;
    for (const Format format : {a3i5, colors_4, colors_16, colors_256, compressed, direct})
        if (name_of(format) == name)
            return format;
    return std::nullopt;
}

std::size_t texel_bytes(Format format, ImageSize size) {
    return std::size_t{size.width} * size.height * bits_per_texel(format) / 8;
}

std::uint16_t to_rgb15(double red, double green, double blue) {
    const auto channel = [](double value) { return static_cast<unsigned>((value + 255.0 / 62) * (31.0 / 255)); };
    return static_cast<std::uint16_t>(channel(red) | channel(green) << 5U | channel(blue) << 10U);
}

Format fitting_format(const Image& image) {
    constexpr std::size_t hole = 1U << 15U;
    std::bitset<hole + 1> used;
    for (std::size_t pixel = 0; pixel < image.rgba.size() / 4; ++pixel) {
        const std::uint8_t alpha = image.rgba[4 * pixel + 3];
        if (alpha > 18 && alpha < 237)  // three bits would round it to neither end
            return Format::a3i5;
        used.set(alpha < half_opaque ? hole : color_at(image, pixel));
    }
    const std::size_t count = used.count();
    return count <= 4     ? Format::colors_4
           : count <= 16  ? Format::colors_16
           : count <= 256 ? Format::colors_256
                          : Format::direct;
}

Texture encode_texture(const Image& image, Format format) {
    LEVELC_ASSERT(std::has_single_bit(image.width) && image.width >= smallest_side && image.width <= largest_side);
    LEVELC_ASSERT(std::has_single_bit(image.height) && image.height >= smallest_side && image.height <= largest_side);
    if (format == Format::compressed)
        return compress(image);
    Texture texture{.format = format, .size = {image.width, image.height}};
    std::vector<std::uint16_t> texels(image.rgba.size() / 4), colors;
    const auto alpha = [&](std::size_t pixel) { return image.rgba[4 * pixel + 3]; };
    const auto shows = [&](std::size_t pixel) { return alpha(pixel) >= (format == Format::a3i5 ? 1 : half_opaque); };
    for (std::size_t pixel = 0; pixel < texels.size(); ++pixel)
        if (shows(pixel))
            colors.push_back(color_at(image, pixel));

    Indexed indexed;
    if (format != Format::direct) {
        texture.has_holes = format != Format::a3i5 && colors.size() < texels.size();
        const unsigned entries = format == Format::a3i5 ? 32 : 1U << bits_per_texel(format);
        indexed = reduce_colors(colors, entries - (texture.has_holes ? 1 : 0));
        if (texture.has_holes || indexed.palette.empty())
            indexed.palette.insert(indexed.palette.begin(), 0);
        texture.palette = packed(indexed.palette, 16);
    }
    for (std::size_t pixel = 0, next = 0; pixel < texels.size(); ++pixel) {
        if (!shows(pixel))
            continue;
        const int texel = format == Format::direct ? colors[next] | 0x8000
                          : format == Format::a3i5 ? indexed.indices[next] | (alpha(pixel) * 7 + 127) / 255 << 5
                                                   : indexed.indices[next] + (texture.has_holes ? 1 : 0);
        texels[pixel] = static_cast<std::uint16_t>(texel);
        ++next;
    }
    texture.texels = packed(texels, bits_per_texel(format));
    return texture;
}

Image decode_texture(const Texture& texture) {
    Image image{texture.size.width, texture.size.height};
    image.rgba.resize(std::size_t{4} * image.width * image.height);
    for (std::size_t pixel = 0; pixel < image.rgba.size() / 4; ++pixel) {
        const bool is_compressed = texture.format == Format::compressed;
        const std::uint32_t texel = is_compressed ? compressed_texel(texture, pixel)
                                                  : unpacked(texture.texels, pixel, bits_per_texel(texture.format));
        std::uint32_t color = texel, alpha = 255 * (texel >> 15U);
        if (texture.format != Format::direct && !is_compressed) {
            const bool blends = texture.format == Format::a3i5;
            color = unpacked(texture.palette, blends ? texel & 31U : texel, 16);
            alpha = blends ? (texel >> 5U) * 255 / 7 : texture.has_holes && texel == 0 ? 0 : 255;
        }
        for (unsigned channel = 0; channel < 3; ++channel)
            image.rgba[4 * pixel + channel] =
                static_cast<std::uint8_t>(((color >> (5 * channel) & 31U) * 255 + 15) / 31);
        image.rgba[4 * pixel + 3] = static_cast<std::uint8_t>(alpha);
    }
    return image;
}

std::uint32_t texture_parameters(const Texture& texture) {
    const auto size_code = [](std::uint32_t side) { return static_cast<std::uint32_t>(std::countr_zero(side / 8)); };
    return repeats_both_ways | size_code(texture.size.width) << 20U | size_code(texture.size.height) << 23U |
           static_cast<std::uint32_t>(texture.format) << 26U | (texture.has_holes ? 1U << 29U : 0);
}

Texture stored_texture(const lunx_level& level, std::uint32_t index) {
    const auto words = [](const std::uint32_t* section, lunx_range range) {
        return Words(section + range.first, section + range.first + range.count);
    };
    const lunx_texture& stored = level.textures[index];
    Texture texture{.format = format_in(stored.parameters),
                    .size = size_in(stored.parameters),
                    .has_holes = (stored.parameters >> 29U & 1U) != 0,
                    .texels = words(level.texels, stored.texels),
                    .palette = words(level.palettes, stored.palette)};
    if (texture.format == Format::compressed)
        texture.block_palettes =
            words(level.texels, {block_palettes_address(4 * stored.texels.first) / 4, stored.texels.count / 2});
    return texture;
}

}  // namespace levelc::lunx
