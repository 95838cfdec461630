#include "formats/lunx/texture.hpp"

#include "formats/lunx/compression.hpp"
#include "formats/lunx/palette.hpp"

#include <levelc/contract.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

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

int eight_bit_channel(std::uint32_t color, unsigned channel) {
    static constexpr auto of_five_bits = [] {
        std::array<std::uint8_t, 32> table{};
        for (unsigned value = 0; value < table.size(); ++value)
            table[value] = static_cast<std::uint8_t>((value * 255 + 15) / 31);
        return table;
    }();
    return of_five_bits[color >> (5 * channel) & 31U];
}

/// Rounded as by `to_rgb15`. Pixels go through local arrays of a fixed length, for which compilers make vector code.
std::vector<std::uint16_t> colors_of(const Image& image, std::uint8_t least_alpha) {
    constexpr std::size_t run = 16;
    LEVELC_ASSERT(image.rgba.size() % (4 * run) == 0);
    std::vector<std::uint16_t> colors(image.rgba.size() / 4);
    for (std::size_t first = 0; first < colors.size(); first += run) {
        const std::uint8_t* const rgba = &image.rgba[4 * first];
        std::array<std::uint16_t, run> some;
        for (std::size_t i = 0; i < run; ++i) {
            const auto five_bits = [&](std::size_t channel) {
                return static_cast<std::uint16_t>(rgba[4 * i + channel] * 31 + 127) / 255;
            };
            const auto color = static_cast<std::uint16_t>(five_bits(0) | five_bits(1) << 5 | five_bits(2) << 10);
            some[i] = rgba[4 * i + 3] >= least_alpha ? color : no_color;
        }
        std::ranges::copy(some, &colors[first]);
    }
    return colors;
}

/// The first value takes the lowest bits.
Words packed(std::span<const std::uint16_t> values, unsigned bits) {
    Words words((values.size() * bits + 127) / 128 * 4);
    for (std::size_t i = 0, word = 0; i < values.size(); ++word) {
        std::uint32_t fields = 0;
        for (unsigned shift = 0; shift < 32 && i < values.size(); shift += bits)
            fields |= std::uint32_t{values[i++]} << shift;
        words[word] = fields;
    }
    return words;
}

std::uint32_t unpacked(const Words& words, std::size_t index, unsigned bits) {
    return words[index * bits / 32] >> (index * bits % 32) & ((1U << bits) - 1);
}

/// How many colours a palette has room for. Except in `a3i5`, holes take the first entry.
std::size_t most_colors(Format format, const Histogram& histogram) {
    return format == Format::a3i5 ? 32 : (1U << bits_per_texel(format)) - (histogram.has_holes ? 1 : 0);
}

/// The squared error of giving each shade some colour is a sum over the shades, since for the pixels p of a shade
///
///     sum (p - colour)^2 = sum p^2 - 2 colour sum p + count colour^2
struct Moments {
    Histogram histogram{};
    std::vector<std::array<std::int32_t, 3>> sums{};  // of the pixels' channels, by Histogram::places
    std::int64_t error_if_black = 0;                  // with the alpha that one bit can hold
};

Moments moments_of(const Image& image) {
    Moments moments{histogram_of(colors_of(image, half_opaque))};
    moments.sums.resize(moments.histogram.shades.size() + 1);
    std::int64_t error = 0;
    for (const std::uint8_t* rgba = image.rgba.data(); const std::uint16_t place : moments.histogram.places) {
        const int red = rgba[0], green = rgba[1], blue = rgba[2], alpha = rgba[3];
        const int alpha_error = std::min(alpha, 255 - alpha);
        moments.sums[place][0] += red;
        moments.sums[place][1] += green;
        moments.sums[place][2] += blue;
        error += alpha > 0 ? red * red + green * green + blue * blue + alpha_error * alpha_error : 0;
        rgba += 4;
    }
    moments.error_if_black = error;
    return moments;
}

/// With no palette, each shade keeps its colour.
std::int64_t squared_error_with(const Indexed* indexed, const Moments& moments) {
    const std::vector<Shade>& shades = moments.histogram.shades;
    std::int64_t error = moments.error_if_black;
    for (std::size_t i = 0; i < shades.size(); ++i) {
        const std::uint16_t color = indexed != nullptr ? indexed->palette[indexed->indices[i]] : shades[i].color;
        for (unsigned channel = 0; channel < 3; ++channel) {
            const std::int64_t value = eight_bit_channel(color, channel);
            error += value * (value * shades[i].count - 2 * std::int64_t{moments.sums[i + 1][channel]});
        }
    }
    return error;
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
    for (std::size_t at = 3; at < image.rgba.size(); at += 4)
        if (image.rgba[at] > 18 && image.rgba[at] < 237)  // three bits would round it to neither end
            return Format::a3i5;
    std::array<std::uint8_t, no_color + 64> used{};  // a whole number of vectors
    for (const std::uint16_t color : colors_of(image, half_opaque))
        used[color] = 1;
    std::uint16_t count = 0;
    for (const std::uint8_t is_used : used)
        count += is_used;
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
    std::vector<std::uint16_t> texels = colors_of(image, format == Format::a3i5 ? 1 : half_opaque);
    if (format == Format::direct) {
        for (std::uint16_t& texel : texels)
            texel ^= no_color;  // the top bit says that it is opaque
    } else {
        Histogram histogram = histogram_of(std::move(texels));
        texture.has_holes = format != Format::a3i5 && histogram.has_holes;
        Indexed indexed = reduce_shades(histogram.shades, most_colors(format, histogram));
        if (texture.has_holes || indexed.palette.empty())
            indexed.palette.insert(indexed.palette.begin(), 0);
        texture.palette = packed(indexed.palette, 16);

        std::vector<std::uint16_t> index_by_place{0};
        for (const std::uint8_t index : indexed.indices)
            index_by_place.push_back(texture.has_holes ? index + 1 : index);
        texels = std::move(histogram.places);
        for (std::uint16_t& texel : texels)
            texel = index_by_place[texel];
        for (std::size_t pixel = 0; format == Format::a3i5 && pixel < texels.size(); ++pixel)
            texels[pixel] |= static_cast<std::uint16_t>((image.rgba[4 * pixel + 3] * 7 + 127) / 255 << 5);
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
            image.rgba[4 * pixel + channel] = static_cast<std::uint8_t>(eight_bit_channel(color, channel));
        image.rgba[4 * pixel + 3] = static_cast<std::uint8_t>(alpha);
    }
    return image;
}

double error_between(const Image& wanted, const Image& got) {
    const int x_shift = std::countr_zero(wanted.width / got.width),
              y_shift = std::countr_zero(wanted.height / got.height);
    std::int64_t sum = 0;
    const std::uint8_t* a = wanted.rgba.data();
    for (std::size_t y = 0; y < wanted.height; ++y) {
        const std::uint8_t* const row = &got.rgba[4 * (y >> y_shift) * got.width];
        for (std::size_t x = 0; x < wanted.width; ++x, a += 4) {
            const std::uint8_t* const b = row + 4 * (x >> x_shift);
            const auto square = [&](std::size_t i) { return (a[i] - b[i]) * (a[i] - b[i]); };
            sum += square(3) + (a[3] != 0 ? square(0) + square(1) + square(2) : 0);
        }
    }
    return static_cast<double>(sum) / static_cast<double>(wanted.rgba.size());
}

std::vector<double> encoding_errors(const Image& image, std::span<const Format> formats) {
    const Moments moments = moments_of(image);
    const auto must_be_made = [](Format format) { return format == Format::a3i5 || format == Format::compressed; };
    std::vector<std::size_t> sizes;  // of the palettes that are too small for all the shades
    for (const Format format : formats)
        if (!must_be_made(format) && most_colors(format, moments.histogram) < moments.histogram.shades.size())
            sizes.push_back(most_colors(format, moments.histogram));
    std::ranges::sort(sizes);
    const std::vector<Indexed> palettes = reduce_shades(moments.histogram.shades, sizes);

    std::vector<double> errors;
    for (const Format format : formats) {
        if (must_be_made(format)) {
            errors.push_back(error_between(image, decode_texture(encode_texture(image, format))));
            continue;
        }
        const auto size = std::ranges::find(sizes, most_colors(format, moments.histogram));
        const Indexed* const indexed = size != sizes.end() ? &palettes[size - sizes.begin()] : nullptr;
        errors.push_back(static_cast<double>(squared_error_with(indexed, moments)) /
                         static_cast<double>(image.rgba.size()));
    }
    return errors;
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
