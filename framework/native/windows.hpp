// <windows.h>, without the macros that clash with ordinary names. Include it last.
#pragma once

#include <boost/nowide/convert.hpp>

#include <string>
#include <string_view>
#include <vector>

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

namespace levelc::os {

/// A path as every call to Windows must get it: absolute, and of any length.
std::wstring system_path(const std::string& path);

/// The names that a pattern such as "maps/*.map" matches in its folder, less "." and "..".
std::vector<std::string> names_matching(const std::string& pattern);

/// A console takes text only as UTF-16. False if the stream is no console.
inline bool write_console(HANDLE stream, std::string_view utf8) {
    if (DWORD mode = 0; ::GetConsoleMode(stream, &mode) == 0)
        return false;
    const std::wstring text = boost::nowide::widen(utf8.data(), utf8.size());
    DWORD written = 0;
    ::WriteConsoleW(stream, text.data(), static_cast<DWORD>(text.size()), &written, nullptr);
    return true;
}

}  // namespace levelc::os
