#include "formats/bmp/bmp.hpp"

#include "formats/image/image.hpp"

#include <levelc/bytes.hpp>

namespace levelc::bmp {
namespace {

constexpr std::uint32_t file_header_size = 14, os2_header_size = 12, windows_header_size = 40, alpha_header_size = 56;

namespace compression {
constexpr std::uint32_t plain = 0, runs_of_8 = 1, runs_of_4 = 2, masks = 3, masks_with_alpha = 6;
}

struct Header {
    std::uint32_t pixels_offset = 0, info_size = 0, compression = compression::plain, pixel_bits = 0, color_count = 0;
    std::array<std::uint32_t, 4> masks{};  // red, green, blue, alpha
    ImageSize size{};
    bool from_top = false;
};

bool has_masks(const Header& header) {
    return header.compression == compression::masks || header.compression == compression::masks_with_alpha;
}

bool is_supported(const Header& header) {
    const std::uint32_t bits = header.pixel_bits;
    if (header.compression == compression::plain)
        return bits == 24 || (bits <= 32 && std::has_single_bit(bits));
    return (header.compression == compression::runs_of_8 && bits == 8) ||
           (header.compression == compression::runs_of_4 && bits == 4) ||
           (has_masks(header) && bits % 8 == 0 && bits >= 16 && bits <= 32);
}

void read_masks(ByteReader& reader, Header& header) {
    if (!has_masks(header)) {
        header.masks = header.pixel_bits == 16
                           ? std::array{0x7C00U, 0x03E0U, 0x001FU, 0U}
                           : std::array{0xFF0000U, 0xFF00U, 0xFFU, header.pixel_bits == 32 ? 0xFF000000U : 0U};
        return;
    }
    const bool with_alpha =
        header.compression == compression::masks_with_alpha || header.info_size >= alpha_header_size;
    reader.seek(file_header_size + windows_header_size);
    for (std::size_t i = 0; i < (with_alpha ? 4 : 3); ++i)
        header.masks[i] = reader.get<std::uint32_t>();
}

Header read_header(ByteReader& reader) {
    const SourcePos start = reader.position();
    if (reader.remaining() < 2 || reader.take(2) != "BM")
        throw Error(start, "bad-image", "this is not a BMP image");
    reader.take(8);  // the file's size, which is often wrong
    Header header;
    header.pixels_offset = reader.get<std::uint32_t>();
    header.info_size = reader.get<std::uint32_t>();
    const bool os2 = header.info_size == os2_header_size;
    const SourcePos size_origin = reader.position();
    const std::int64_t width = os2 ? reader.get<std::uint16_t>() : reader.get<std::int32_t>();
    const std::int64_t height = os2 ? reader.get<std::uint16_t>() : reader.get<std::int32_t>();
    header.size = checked_image_size(width, std::abs(height), size_origin);
    header.from_top = height < 0;
    reader.take(2);  // planes
    header.pixel_bits = reader.get<std::uint16_t>();
    if (header.info_size >= windows_header_size) {
        header.compression = reader.get<std::uint32_t>();
        reader.take(12);  // byte count and resolution
        header.color_count = reader.get<std::uint32_t>();
    }
    if (!is_supported(header))
        throw Error(start, "bad-image",
                    concat("BMP images with ", header.pixel_bits, " bits a pixel and compression ", header.compression,
                           " are not supported"));
    read_masks(reader, header);
    return header;
}

std::vector<Color> read_palette(ByteReader& reader, const Header& header) {
    std::vector<Color> palette;
    if (header.pixel_bits > 8)
        return palette;
    const std::uint32_t most = 1U << header.pixel_bits;
    const std::size_t count = header.color_count == 0 ? most : std::min(header.color_count, most);
    reader.seek(std::uint64_t{file_header_size} + header.info_size);
    while (palette.size() < count && reader.offset() < header.pixels_offset) {
        const std::string_view entry = reader.take(header.info_size == os2_header_size ? 3 : 4);
        palette.push_back({static_cast<std::uint8_t>(entry[2]), static_cast<std::uint8_t>(entry[1]),
                           static_cast<std::uint8_t>(entry[0])});
    }
    return palette;
}

/// Pixel `x` of a row. Those under a byte start at its high end; wider ones are little-endian.
std::uint32_t packed_pixel(std::string_view row, std::size_t x, std::uint32_t bits) {
    const auto byte = [&](std::size_t i) -> std::uint32_t { return static_cast<std::uint8_t>(row[x * bits / 8 + i]); };
    if (bits < 8)
        return byte(0) >> (8 - bits - x * bits % 8) & ((1U << bits) - 1);
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < bits / 8; ++i)
        value |= byte(i) << (8 * i);
    return value;
}

std::size_t row_start(const Header& header, std::size_t y) {
    return (header.from_top ? y : header.size.height - 1 - y) * header.size.width;
}

Image read_rows(ByteReader& reader, const Header& header, const std::vector<Color>& palette) {
    const std::size_t stride = (std::size_t{header.size.width} * header.pixel_bits + 31) / 32 * 4;
    reader.require(header.size.height, stride);
    Image image = blank_image(header.size);
    const auto [red, green, blue, alpha] = header.masks;
    for (std::size_t y = 0; y < image.height; ++y) {
        const SourcePos origin = reader.position();
        const std::string_view row = reader.take(stride);
        for (std::size_t x = 0; x < image.width; ++x) {
            const std::uint32_t value = packed_pixel(row, x, header.pixel_bits);
            set_pixel(image, row_start(header, y) + x,
                      header.pixel_bits <= 8 ? palette_color(palette, value, origin)
                                             : Color{masked_channel(value, red), masked_channel(value, green),
                                                     masked_channel(value, blue), masked_channel(value, alpha)});
        }
    }
    if (alpha == 0 || !has_masks(header))
        ignore_unused_alpha(image);
    return image;
}

/// Pixels that the runs skip stay transparent.
Image read_runs(ByteReader& reader, const Header& header, const std::vector<Color>& palette) {
    constexpr unsigned end_of_row = 0, end_of_image = 1, jump = 2;
    Image image = blank_image(header.size);
    for (std::size_t x = 0, y = 0; y < image.height;) {
        const SourcePos origin = reader.position();
        const auto draw = [&](std::string_view packed, std::size_t count) {
            const std::size_t period = packed.size() * 8 / header.pixel_bits;
            for (std::size_t i = 0; i < count && x < image.width; ++i)
                set_pixel(image, row_start(header, y) + x++,
                          palette_color(palette, packed_pixel(packed, i % period, header.pixel_bits), origin));
        };
        if (const unsigned repeats = reader.get<std::uint8_t>(); repeats > 0) {
            draw(reader.take(1), repeats);
        } else if (const unsigned command = reader.get<std::uint8_t>(); command == end_of_row) {
            x = 0;
            ++y;
        } else if (command == end_of_image) {
            break;
        } else if (command == jump) {
            x += reader.get<std::uint8_t>();
            y += reader.get<std::uint8_t>();
        } else {
            draw(reader.take((command * header.pixel_bits + 15) / 16 * 2), command);
        }
    }
    return image;
}

}  // namespace

ImageSize size(std::string_view bytes, FileId file) {
    ByteReader reader(bytes, file);
    return read_header(reader).size;
}

Image decode(std::string_view bytes, FileId file) {
    ByteReader reader(bytes, file);
    const Header header = read_header(reader);
    const std::vector<Color> palette = read_palette(reader, header);
    reader.seek(header.pixels_offset);
    const bool runs = header.compression == compression::runs_of_8 || header.compression == compression::runs_of_4;
    return runs ? read_runs(reader, header, palette) : read_rows(reader, header, palette);
}

bool is_opaque(std::string_view bytes) {
    ByteReader reader(bytes, 0);
    return read_header(reader).masks[3] == 0;
}

}  // namespace levelc::bmp
