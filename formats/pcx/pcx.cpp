#include "formats/pcx/pcx.hpp"

#include "formats/image/image.hpp"

#include <levelc/bytes.hpp>

namespace levelc::pcx {
namespace {

constexpr std::size_t header_size = 128, palette_size = 768;
constexpr std::uint8_t palette_mark = 12, run_mark = 0xC0, longest_run = 0x3F;

struct Header {
    ImageSize size;
    std::size_t row_bytes = 0;  // with any padding
};

Header header_of(std::string_view bytes, FileId file) {
    ByteReader reader(bytes, file);
    const std::string_view kind = reader.take(4);  // the mark, a version, the encoding, and the bits of a pixel
    const std::int64_t left = reader.get<std::uint16_t>(), top = reader.get<std::uint16_t>();
    const std::int64_t right = reader.get<std::uint16_t>(), bottom = reader.get<std::uint16_t>();
    reader.seek(65);
    if (kind[0] != 10 || kind[2] != 1 || kind[3] != 8 || reader.get<std::uint8_t>() != 1)
        throw Error(at_offset(file, 0), "bad-image", "this is no PCX image of 256 colours");
    const Header header{checked_image_size(right - left + 1, bottom - top + 1, at_offset(file, 4)),
                        reader.get<std::uint16_t>()};
    if (header.row_bytes < header.size.width)
        throw Error(at_offset(file, 66), "bad-image", "the image's rows are shorter than its width");
    return header;
}

}  // namespace

ImageSize size(std::string_view bytes, FileId file) { return header_of(bytes, file).size; }

Image decode(std::string_view bytes, FileId file) {
    const Header header = header_of(bytes, file);
    if (bytes.size() <= header_size + palette_size || bytes[bytes.size() - palette_size - 1] != palette_mark)
        throw Error({file}, "bad-image", "the image has no palette at its end");
    const std::string_view palette = bytes.substr(bytes.size() - palette_size);
    ByteReader reader(bytes.substr(0, bytes.size() - palette_size - 1), file);
    reader.seek(header_size);
    const std::size_t total = header.row_bytes * header.size.height;
    reader.require(total / longest_run);

    Image image = blank_image(header.size);
    for (std::size_t done = 0; done < total;) {
        const auto first = reader.get<std::uint8_t>();
        const std::size_t index = first >= run_mark ? reader.get<std::uint8_t>() : first;
        const auto channel = [&](std::size_t k) { return static_cast<std::uint8_t>(palette[3 * index + k]); };
        for (const std::size_t end = std::min(total, done + (first >= run_mark ? first & longest_run : 1)); done < end;
             ++done)
            if (const std::size_t x = done % header.row_bytes; x < image.width)
                set_pixel(image, done / header.row_bytes * image.width + x, {channel(0), channel(1), channel(2)});
    }
    return image;
}

}  // namespace levelc::pcx
