#include "framework/core/messages.hpp"

#include <levelc/encoding.hpp>

#include <boost/algorithm/string/replace.hpp>

namespace levelc::core {
namespace {

constexpr std::string_view hex_digits = "0123456789abcdef";

}  // namespace

void MessageLog::report(Diagnostic diagnostic) {
    const SourcePos& at = diagnostic.origin;
    std::string identity = concat(name_of(diagnostic.severity), at.file, ':', at.line, ':', at.column, ':', at.offset,
                                  diagnostic.code, diagnostic.message);
    if (seen_.contains(identity))
        return;
    errors_ += diagnostic.severity == Severity::error ? 1 : 0;
    warnings_ += diagnostic.severity == Severity::warning ? 1 : 0;

    Group& group = groups_[{diagnostic.severity, diagnostic.code}];
    if (group.kept == max_kept_per_code) {
        ++messages_[group.last].unkept_repeats;
        return;
    }
    group = {group.kept + 1, messages_.size()};
    seen_.insert(std::move(identity));
    messages_.push_back({.diagnostic = std::move(diagnostic)});
}

std::vector<Message> MessageLog::messages(const Files& files, std::string_view fallback_file) const {
    std::vector<Message> named = messages_;
    for (Message& message : named) {
        const std::string_view path = files.path_of(message.diagnostic.origin.file);
        message.file = path.empty() ? fallback_file : path;
    }
    return named;
}

std::string_view name_of(Severity severity) {
    return severity == Severity::note ? "note" : severity == Severity::warning ? "warning" : "error";
}

std::string place_of(const Message& message) {
    const SourcePos& origin = message.diagnostic.origin;
    std::string place = printable(message.file);
    if (origin.line != 0)
        append(place, ':', origin.line, origin.column != 0 ? concat(':', origin.column) : "");
    else if (origin.offset != none)
        append(place, ": offset ", origin.offset);
    return place;
}

std::string without_steering(std::string_view utf8) {
    // The C1 controls, the marks and overrides of direction, and the line and paragraph separators.
    constexpr std::pair<char32_t, char32_t> ranges[] = {
        {0x80, 0x9F}, {0x61C, 0x61C}, {0x200E, 0x200F}, {0x2028, 0x202E}, {0x2066, 0x2069}};
    std::string text(utf8);
    if (std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; }))
        return text;
    for (const auto& [first, last] : ranges) {
        for (char32_t code = first; code <= last; ++code) {
            std::string character, escape = "\\u";
            append_utf8(character, code);
            for (const unsigned shift : {12U, 8U, 4U, 0U})
                escape += hex_digits[code >> shift & 15U];
            boost::replace_all(text, character, escape);
        }
    }
    return text;
}

std::string printable(std::string_view bytes) {
    if (std::ranges::all_of(bytes, [](char c) { return c >= ' ' && c <= '~'; }))  // each call of a plugin comes here
        return std::string(bytes);
    std::string text;
    for (const char c : without_steering(to_utf8(bytes))) {
        if ((is_blank(c) && c != ' ') || c == '\x7F')
            append(text, "\\x", hex_digits[c / 16], hex_digits[c % 16]);
        else
            text += c;
    }
    return text;
}

}  // namespace levelc::core

std::string levelc::message_line(const Message& message) {
    const Diagnostic& diagnostic = message.diagnostic;
    return concat(core::place_of(message), message.file.empty() ? "" : ": ", core::name_of(diagnostic.severity), ": ",
                  core::printable(diagnostic.message), " [", core::printable(diagnostic.code), ']');
}
