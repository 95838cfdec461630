// Names for files that are made from a user's text, and must be valid on every system.
#pragma once

#include <levelc/text.hpp>

namespace levelc {

/// Whether Windows takes a file of this name, with any extension, for a device: CON, nul.png, COM1.txt.
constexpr bool is_device_name(std::string_view name) {
    const std::string_view stem = trimmed(name.substr(0, name.find('.')));
    for (const std::string_view device : {"con", "prn", "aux", "nul", "conin$", "conout$"})
        if (equal_ignoring_case(stem, device))
            return true;
    const bool is_port = starts_ignoring_case(stem, "com") || starts_ignoring_case(stem, "lpt");
    return is_port && stem.size() == 4 && is_digit(stem[3]);
}

/// One name, with `_` in place of blanks and of what some system forbids, and before a device's name.
inline std::string portable_file_name(std::string_view text) {
    std::string name(text);
    for (char& c : name)
        if (is_blank(c) || std::string_view("/\\:*?\"<>|").find(c) != std::string_view::npos)
            c = '_';
    if (name.empty() || name.back() == '.')  // Windows drops a last dot, and ".." is no name
        name += '_';
    return is_device_name(name) ? '_' + name : name;
}

}  // namespace levelc
