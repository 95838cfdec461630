// Most PNGs that have an alpha channel never use it, and telling so needs no decoding. A filter predicts each byte
// from the same channel of the pixels to the left and above. While every alpha so far is 255, those neighbours are 255
// or, past the image's edge, 0. So an opaque row's filtered alpha has one known value for its first pixel and one for
// all the rest, and it is enough to inflate the rows and compare.
#include "plugins/images/png/opaque.hpp"

#include "formats/png/png.hpp"

#include <levelc/bytes.hpp>
#include <levelc/contract.hpp>

#include <libdeflate.h>

#include <memory>

namespace levelc::png {
namespace {

constexpr unsigned grey_with_alpha = 4, color_with_alpha = 6;
constexpr std::uint8_t filter_count = 5;

/// `row` starts with its filter's number.
bool is_opaque_row(std::span<const std::uint8_t> row, std::size_t channels, bool is_top) {
    LEVELC_ASSERT(row.size() > channels && (row.size() - 1) % channels == 0);
    struct Expected {
        std::uint8_t first, rest;
    };
    // For None, Sub, Up, Average and Paeth.
    constexpr std::array<Expected, filter_count> at_top{{{255, 255}, {255, 0}, {255, 255}, {255, 128}, {255, 0}}};
    constexpr std::array<Expected, filter_count> below{{{255, 255}, {255, 0}, {0, 0}, {128, 0}, {0, 0}}};
    if (row[0] >= filter_count)
        return false;
    const Expected expected = (is_top ? at_top : below)[row[0]];
    unsigned differences = row[channels] ^ expected.first;
    for (std::size_t alpha = 2 * channels; alpha < row.size(); alpha += channels)
        differences |= row[alpha] ^ expected.rest;
    return differences == 0;
}

/// `deflated` is the IDAT chunks' data, in one piece.
bool rows_are_opaque(std::string_view deflated, ImageSize size, std::size_t channels) {
    const std::size_t row_bytes = 1 + size.width * channels, bytes = size.height * row_bytes;
    const auto rows = std::make_unique_for_overwrite<std::uint8_t[]>(bytes);
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!inflater || libdeflate_zlib_decompress(inflater.get(), deflated.data(), deflated.size(), rows.get(), bytes,
                                                nullptr) != LIBDEFLATE_SUCCESS)
        return false;
    for (std::size_t y = 0; y < size.height; ++y)
        if (!is_opaque_row({rows.get() + y * row_bytes, row_bytes}, channels, y == 0))
            return false;
    return true;
}

}  // namespace

bool is_opaque(std::string_view bytes) {
    constexpr std::size_t signature_size = 8, depth_offset = 24;
    const ImageSize declared = size(bytes);
    ByteReader reader(bytes, 0);
    reader.seek(depth_offset);
    const unsigned depth = reader.get<std::uint8_t>(), type = reader.get<std::uint8_t>();
    const bool interlaced = reader.take(3).back() != 0;
    const bool has_alpha = type == grey_with_alpha || type == color_with_alpha;

    std::string deflated;
    reader.seek(signature_size);
    for (std::string_view chunk; chunk != "IEND"; reader.take(4)) {
        const auto length = reader.get<std::uint32_t, std::endian::big>();
        chunk = reader.take(4);
        const std::string_view data = reader.take(length);
        if (chunk == "tRNS")
            return false;
        if (chunk == "IDAT" && has_alpha)
            deflated += data;
    }
    return !has_alpha ||
           (depth == 8 && !interlaced && rows_are_opaque(deflated, declared, type == color_with_alpha ? 4 : 2));
}

}  // namespace levelc::png
