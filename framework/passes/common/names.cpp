#include "framework/passes/common/names.hpp"

#include <levelc/encoding.hpp>
#include <levelc/text.hpp>

#include <utf8proc.h>

#include <cstdlib>
#include <memory>

namespace levelc {
namespace {

std::string from_windows_1252(std::string_view bytes) {
    // The code page is Latin-1 but for these 32, of which five are not assigned.
    constexpr std::u32string_view from_0x80 = U"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
    std::string text;
    for (const char byte : bytes) {
        const auto code = static_cast<unsigned char>(byte);
        append_utf8(text, code >= 0x80 && code < 0xA0 ? from_0x80[code - 0x80] : code);
    }
    return text;
}

}  // namespace

std::string folded(std::string_view name) {
    if (std::ranges::all_of(name, [](char c) { return static_cast<unsigned char>(c) < 0x80; }))
        return lower(name);
    const std::string text = is_utf8(name) ? std::string(name) : from_windows_1252(name);
    utf8proc_uint8_t* result = nullptr;
    const utf8proc_ssize_t size =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &result,
                     static_cast<utf8proc_option_t>(unsigned{UTF8PROC_CASEFOLD} | unsigned{UTF8PROC_COMPOSE}));
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(result, &std::free);
    if (size < 0)
        throw std::bad_alloc();  // the text is valid, so nothing else can go wrong
    return {reinterpret_cast<const char*>(result), static_cast<std::size_t>(size)};
}

}  // namespace levelc
