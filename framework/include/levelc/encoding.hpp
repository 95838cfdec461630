// From the bytes that people save to UTF-8.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace levelc {

inline constexpr std::string_view utf8_bom = "\xEF\xBB\xBF";

inline void append_utf8(std::string& text, char32_t code) {
    const unsigned tail = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    const unsigned lead = tail == 0 ? 0 : 0xFF80U >> tail;
    text += static_cast<char>(lead | code >> (6 * tail));
    for (unsigned i = tail; i-- > 0;)
        text += static_cast<char>(0x80U | (code >> (6 * i) & 0x3FU));
}

constexpr bool is_utf8(std::string_view bytes) {
    for (std::size_t i = 0; i < bytes.size();) {
        const auto lead = static_cast<unsigned char>(bytes[i++]);
        if (lead < 0x80)
            continue;
        const unsigned tail = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
        if (lead < 0xC2 || lead > 0xF4 || tail > bytes.size() - i)
            return false;
        char32_t code = lead & (0x3FU >> tail);
        for (const char next : bytes.substr(i, tail)) {
            if ((next & 0xC0) != 0x80)
                return false;
            code = code << 6U | (static_cast<unsigned char>(next) & 0x3FU);
        }
        i += tail;
        const bool overlong = (tail == 2 && code < 0x800) || (tail == 3 && code < 0x10000);
        if (overlong || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000))
            return false;
    }
    return true;
}

/// Valid UTF-8 stays as it is; anything else is read as Latin-1.
inline std::string to_utf8(std::string_view bytes) {
    if (is_utf8(bytes))
        return std::string(bytes);
    std::string text;
    for (const char byte : bytes)
        append_utf8(text, static_cast<unsigned char>(byte));
    return text;
}

/// How a text file was saved.
struct TextEncoding {
    std::optional<std::endian> utf16{};  // its byte order; nothing for 8-bit text
    std::size_t mark_size = 0;           // of its byte-order mark, in bytes
};

/// UTF-16 is known by its mark, or by two ASCII characters at the start.
constexpr TextEncoding detect_text_encoding(std::string_view bytes) {
    const auto has_zeros_at = [&](std::size_t i) {
        return bytes.size() >= 4 && bytes[i] == 0 && bytes[i + 2] == 0 && bytes[1 - i] != 0 && bytes[3 - i] != 0;
    };
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
        return {bytes[0] == '\xFE' ? std::endian::big : std::endian::little, 2};
    if (has_zeros_at(0) || has_zeros_at(1))
        return {bytes[0] == 0 ? std::endian::big : std::endian::little};
    return {.mark_size = bytes.starts_with(utf8_bom) ? utf8_bom.size() : 0};
}

/// `units` has no mark. A lone surrogate becomes U+FFFD.
inline std::string utf16_to_utf8(std::string_view units, std::endian order) {
    const std::size_t high = order == std::endian::big ? 0 : 1;
    const auto unit = [&](std::size_t i) {
        return char32_t{static_cast<std::uint8_t>(units[i + high])} << 8U |
               static_cast<std::uint8_t>(units[i + 1 - high]);
    };
    std::string text;
    for (std::size_t i = 0; i + 1 < units.size(); i += 2) {
        char32_t code = unit(i);
        if ((code & 0xFC00U) == 0xD800 && i + 3 < units.size() && (unit(i + 2) & 0xFC00U) == 0xDC00) {
            i += 2;
            code = 0x10000 + ((code & 0x3FFU) << 10U | (unit(i) & 0x3FFU));
        }
        append_utf8(text, (code & 0x1FF800U) == 0xD800 ? U'\uFFFD' : code);
    }
    return text;
}

/// A text file's content with no byte-order mark. UTF-16 is converted, into `storage`; other bytes are not touched.
inline std::string_view plain_text(std::string_view bytes, std::string& storage) {
    const TextEncoding encoding = detect_text_encoding(bytes);
    bytes.remove_prefix(encoding.mark_size);
    if (encoding.utf16)
        return storage = utf16_to_utf8(bytes, *encoding.utf16);
    return bytes;
}

/// Removes the first line from `text`, and returns it without its end. LF, CRLF and a bare CR each end a line.
constexpr std::string_view take_text_line(std::string_view& text) {
    std::size_t length = 0;
    while (length < text.size() && text[length] != '\n' && text[length] != '\r')
        ++length;
    const std::string_view line = text.substr(0, length);
    text.remove_prefix(length);
    text.remove_prefix(text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
    return line;
}

}  // namespace levelc
