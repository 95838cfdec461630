#include "formats/tga/tga.hpp"

#include "formats/image/image.hpp"

#include <levelc/bytes.hpp>

namespace levelc::tga {
namespace {

enum class Kind : std::uint8_t { paletted = 1, true_color = 2, grey = 3 };

struct Header {
    Kind kind = Kind::true_color;
    bool run_length = false, from_top = false, from_right = false;
    unsigned id_length = 0, pixel_bits = 0, alpha_bits = 0;
    unsigned palette_start = 0, palette_length = 0, palette_bits = 0;
    ImageSize size{};
};

constexpr bool is_color_depth(unsigned bits) { return bits == 15 || bits == 16 || bits == 24 || bits == 32; }

bool is_supported(const Header& header) {
    const bool small_pixels = header.pixel_bits == 8 || header.pixel_bits == 16;
    if (header.palette_length > 0 && !is_color_depth(header.palette_bits))
        return false;
    return (header.kind == Kind::paletted && small_pixels && header.palette_length > 0) ||
           (header.kind == Kind::true_color && is_color_depth(header.pixel_bits)) ||
           (header.kind == Kind::grey && small_pixels);
}

Header read_header(ByteReader& reader) {
    const SourcePos start = reader.position();
    Header header;
    header.id_length = reader.get<std::uint8_t>();
    const unsigned has_palette = reader.get<std::uint8_t>();
    const unsigned type = reader.get<std::uint8_t>();
    header.kind = static_cast<Kind>(type & ~8U);
    header.run_length = (type & 8U) != 0;
    header.palette_start = reader.get<std::uint16_t>();
    header.palette_length = reader.get<std::uint16_t>() * has_palette;
    header.palette_bits = reader.get<std::uint8_t>();
    reader.take(4);  // its place on the screen
    const SourcePos size_origin = reader.position();
    const auto width = reader.get<std::uint16_t>();
    const auto height = reader.get<std::uint16_t>();
    header.pixel_bits = reader.get<std::uint8_t>();
    const unsigned descriptor = reader.get<std::uint8_t>();
    header.alpha_bits = descriptor & 15U;
    header.from_right = (descriptor & 16U) != 0;
    header.from_top = (descriptor & 32U) != 0;
    if (has_palette > 1 || !is_supported(header))
        throw Error(start, "bad-image",
                    concat("this is not a TGA image: it has type ", type, " and ", header.pixel_bits, " bits a pixel"));
    header.size = checked_image_size(width, height, size_origin);
    return header;
}

Color read_color(ByteReader& reader, unsigned bits, bool has_alpha) {
    if (bits <= 16) {
        const unsigned packed = reader.get<std::uint16_t>();
        const bool clear = bits == 16 && has_alpha && packed < 0x8000;
        return {masked_channel(packed, 0x7C00), masked_channel(packed, 0x03E0), masked_channel(packed, 0x001F),
                static_cast<std::uint8_t>(clear ? 0 : 255)};
    }
    Color color;
    color.blue = reader.get<std::uint8_t>();
    color.green = reader.get<std::uint8_t>();
    color.red = reader.get<std::uint8_t>();
    if (bits == 32)  // even where the header declares no alpha, as many programs forget to
        color.alpha = reader.get<std::uint8_t>();
    return color;
}

Color read_pixel(ByteReader& reader, const Header& header, const std::vector<Color>& palette) {
    if (header.kind == Kind::true_color)
        return read_color(reader, header.pixel_bits, header.alpha_bits > 0);
    if (header.kind == Kind::grey) {
        const auto grey = reader.get<std::uint8_t>();
        return {grey, grey, grey, header.pixel_bits == 16 ? reader.get<std::uint8_t>() : std::uint8_t{255}};
    }
    const SourcePos origin = reader.position();
    const unsigned index = header.pixel_bits == 16 ? reader.get<std::uint16_t>() : reader.get<std::uint8_t>();
    return palette_color(palette, index - header.palette_start, origin);
}

/// From the order in the file to the order in an Image.
std::size_t place_of(std::size_t pixel, const Header& header) {
    const auto [width, height] = header.size;
    const std::size_t x = pixel % width, y = pixel / width;
    return (header.from_top ? y : height - 1 - y) * width + (header.from_right ? width - 1 - x : x);
}

}  // namespace

ImageSize size(std::string_view bytes, FileId file) {
    ByteReader reader(bytes, file);
    return read_header(reader).size;
}

Image decode(std::string_view bytes, FileId file) {
    constexpr std::size_t longest_packet = 128;
    ByteReader reader(bytes, file);
    const Header header = read_header(reader);
    reader.take(header.id_length);
    std::vector<Color> palette;
    while (palette.size() < header.palette_length)
        palette.push_back(read_color(reader, header.palette_bits, header.alpha_bits > 0));

    const std::size_t count = pixel_count(header.size);
    reader.require(header.run_length ? count / longest_packet : count, (header.pixel_bits + 7) / 8);
    Image image = blank_image(header.size);
    for (std::size_t pixel = 0; pixel < count;) {
        const unsigned packet = header.run_length ? reader.get<std::uint8_t>() : longest_packet - 1;
        const std::size_t end = std::min(count, pixel + packet % longest_packet + 1);
        Color color = read_pixel(reader, header, palette);
        set_pixel(image, place_of(pixel++, header), color);
        for (; pixel < end; ++pixel) {
            if (packet < longest_packet)
                color = read_pixel(reader, header, palette);
            set_pixel(image, place_of(pixel, header), color);
        }
    }
    if (header.alpha_bits == 0)
        ignore_unused_alpha(image);
    return image;
}

std::string encode(const Image& image) {
    constexpr std::size_t before_size = 12;
    constexpr char pixel_bits = 32, from_top_with_8_alpha_bits = 32 | 8;
    std::string bytes(before_size, '\0');
    bytes[2] = static_cast<char>(Kind::true_color);
    put<std::uint16_t>(bytes, static_cast<std::uint16_t>(image.width));
    put<std::uint16_t>(bytes, static_cast<std::uint16_t>(image.height));
    append(bytes, pixel_bits, from_top_with_8_alpha_bits);
    for (std::size_t i = 0; i < image.rgba.size(); i += 4)
        for (const std::size_t channel : {2, 1, 0, 3})
            bytes += static_cast<char>(image.rgba[i + channel]);
    return bytes;
}

bool is_opaque(std::string_view bytes) {
    ByteReader reader(bytes, 0);
    const Header header = read_header(reader);
    const unsigned bits = header.kind == Kind::paletted ? header.palette_bits : header.pixel_bits;
    return bits != 16 && bits != 32;
}

}  // namespace levelc::tga
