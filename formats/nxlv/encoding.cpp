#include "formats/nxlv/encoding.hpp"

#include <levelc/bytes.hpp>
#include <levelc/encoding.hpp>

namespace levelc::nxlv {
namespace {

template <std::endian Order>
std::string to_utf16(std::string_view utf8) {
    std::string bytes;
    for (std::size_t i = 0; i < utf8.size();) {
        const auto lead = static_cast<unsigned char>(utf8[i++]);
        const int length = std::countl_one(lead);
        char32_t code = lead & (0x7FU >> length);
        for (int k = 1; k < length; ++k)
            code = code << 6U | (static_cast<unsigned char>(utf8[i++]) & 0x3FU);
        if (code >= 0x10000) {
            put<std::uint16_t, Order>(bytes, static_cast<std::uint16_t>(0xD800 + ((code - 0x10000) >> 10U)));
            code = 0xDC00 + (code & 0x3FFU);
        }
        put<std::uint16_t, Order>(bytes, static_cast<std::uint16_t>(code));
    }
    return bytes;
}

}  // namespace

Decoded decode(std::string_view bytes, FileId file) {
    const TextEncoding found = detect_text_encoding(bytes);
    std::string storage;
    Decoded decoded{std::string(plain_text(bytes, storage)), found.mark_size > 0 ? "utf-8-bom" : ""};
    if (!found.utf16)
        return decoded;
    decoded.encoding =
        concat(found.utf16 == std::endian::big ? "utf-16be" : "utf-16le", found.mark_size > 0 ? "-bom" : "");
    if (encode(decoded.text, decoded.encoding) != bytes)
        throw Error({.file = file}, "bad-encoding", "the file begins as UTF-16, but is cut short or damaged");
    return decoded;
}

std::string encode(std::string text, std::string_view encoding) {
    const std::string_view mark = encoding.ends_with("-bom") ? utf8_bom : "";
    if (encoding.starts_with("utf-16le"))
        return to_utf16<std::endian::little>(concat(mark, to_utf8(text)));
    if (encoding.starts_with("utf-16be"))
        return to_utf16<std::endian::big>(concat(mark, to_utf8(text)));
    text.insert(0, mark);
    return text;
}

}  // namespace levelc::nxlv
