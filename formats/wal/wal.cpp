#include "formats/wal/wal.hpp"

#include "formats/image/image.hpp"

#include <levelc/bytes.hpp>

namespace levelc::wal {

Header read_header(std::string_view bytes, FileId file) {
    constexpr std::size_t name_size = 32, header_size = 100;
    ByteReader reader(bytes, file);
    reader.take(name_size);
    const SourcePos origin = reader.position();
    const auto width = reader.get<std::uint32_t>();
    const auto height = reader.get<std::uint32_t>();
    Header header{.pixels_offset = reader.get<std::uint32_t>()};
    // The format has no signature, so this is all that tells it from any other file.
    if (header.pixels_offset != header_size)
        throw Error(origin, "bad-image", "this is not a Quake 2 .wal texture");
    header.size = checked_image_size(width, height, origin);
    reader.take(3 * sizeof(std::uint32_t) + name_size);  // the smaller copies, and the next frame
    header.flags.surface = reader.get<std::uint32_t>();
    header.flags.contents = reader.get<std::uint32_t>();
    header.flags.value = reader.get<std::int32_t>();
    return header;
}

Image decode(std::string_view bytes, const Palette& palette, FileId file) {
    const Header header = read_header(bytes, file);
    ByteReader reader(bytes, file);
    reader.seek(header.pixels_offset);
    const std::string_view numbers = reader.take(pixel_count(header.size));
    Image image = blank_image(header.size);
    for (std::size_t pixel = 0; pixel < numbers.size(); ++pixel)
        set_pixel(image, pixel, palette[static_cast<std::uint8_t>(numbers[pixel])]);
    return image;
}

Palette read_palette(std::string_view bytes, FileId file) {
    constexpr std::size_t size = 3 * std::tuple_size_v<Palette>;
    constexpr char pcx_mark = 10, palette_mark = 12;  // a PCX starts with one, and its palette follows the other
    if (bytes.size() != size &&
        (bytes.size() < size || bytes.front() != pcx_mark || bytes[bytes.size() - size - 1] != palette_mark))
        throw Error({file}, "bad-palette", "this is neither a PCX image of 256 colours nor a palette of 768 bytes");
    ByteReader reader(bytes.substr(bytes.size() - size), file);
    Palette palette;
    for (Color& color : palette)
        color = {reader.get<std::uint8_t>(), reader.get<std::uint8_t>(), reader.get<std::uint8_t>()};
    return palette;
}

Palette grey_palette() {
    Palette palette;
    for (std::size_t i = 0; i < palette.size(); ++i) {
        const auto level = static_cast<std::uint8_t>(i);
        palette[i] = {level, level, level};
    }
    return palette;
}

}  // namespace levelc::wal
