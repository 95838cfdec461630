#include "formats/image/image.hpp"
#include "formats/png/png.hpp"

#include <levelc/bytes.hpp>

#include <png.h>
#include <zlib.h>

namespace levelc::png {
namespace {

constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";

/// The signature and the chunks that hold pixels. The others could make a viewer change the colours or the shape.
std::string without_metadata(std::string_view bytes, FileId file) {
    ByteReader reader(bytes, file);
    std::string kept(reader.take(signature.size()));
    kept.reserve(bytes.size());
    for (std::string_view type; type != "IEND";) {
        const std::size_t start = reader.offset();
        const std::uint64_t length = reader.get<std::uint32_t, std::endian::big>();
        type = reader.take(4);
        reader.take(length + 4);  // with the checksum
        if (type == "IHDR" || type == "PLTE" || type == "tRNS" || type == "IDAT" || type == "IEND")
            kept += bytes.substr(start, reader.offset() - start);
    }
    return kept;
}

bool checksums_hold(std::string_view bytes) {
    ByteReader reader(bytes.substr(signature.size()), 0);
    while (reader.remaining() > 0) {
        const std::string_view chunk = reader.take(std::uint64_t{4} + reader.get<std::uint32_t, std::endian::big>());
        if (crc32_z(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size()) !=
            reader.get<std::uint32_t, std::endian::big>())
            return false;
    }
    return true;
}

}  // namespace

ImageSize size(std::string_view bytes, FileId file) {
    if (!bytes.starts_with(signature) || bytes.size() < 16 || bytes.substr(12, 4) != "IHDR")
        throw Error(at_offset(file, 0), "bad-image", "this is not a PNG image");
    ByteReader reader(bytes, file);
    reader.seek(16);
    const SourcePos origin = reader.position();
    const auto width = reader.get<std::uint32_t, std::endian::big>();
    const auto height = reader.get<std::uint32_t, std::endian::big>();
    return checked_image_size(width, height, origin);
}

std::string copy(std::string_view bytes, FileId file) {
    size(bytes, file);
    std::string essence = without_metadata(bytes, file);
    png_image decoder{};
    decoder.version = PNG_IMAGE_VERSION;
    png_image_begin_read_from_memory(&decoder, essence.data(), essence.size());
    png_image_free(&decoder);
    if (decoder.warning_or_error != 0 || !checksums_hold(essence))
        essence.clear();
    return essence;
}

Image decode(std::string_view bytes, FileId file) {
    const ImageSize declared = size(bytes, file);
    std::string essence = without_metadata(bytes, file);
    Image image = blank_image(declared);

    png_image decoder{};
    decoder.version = PNG_IMAGE_VERSION;
    bool decoded = png_image_begin_read_from_memory(&decoder, essence.data(), essence.size()) != 0;
    if (decoded) {
        decoder.format = PNG_FORMAT_RGBA;
        decoder.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
        decoded = png_image_finish_read(&decoder, nullptr, image.rgba.data(), 0, nullptr) != 0;
    }
    if (!decoded)
        throw Error({.file = file}, "bad-image", concat("the PNG image is damaged: ", std::data(decoder.message)));
    // A flaw that libpng forgives is not handed on to stricter readers.
    if (decoder.warning_or_error == 0)
        image.png = std::move(essence);
    return image;
}

}  // namespace levelc::png
