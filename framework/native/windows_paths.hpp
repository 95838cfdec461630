// Windows refuses a path of over 259 characters unless it is in the extended form, \\?\C:\... or \\?\UNC\server\...
// That form works whatever the system's LongPathsEnabled says. It is made just before a call to the system and taken
// off what comes back, so the rest of levelc, its messages and its depfiles have only ordinary paths.
//
// This is text alone, so that it can be tested on every system.
#pragma once

#include "framework/core/paths.hpp"

#include <string>
#include <string_view>

namespace levelc::os {

/// Takes a path as GetFullPathNameW gives it, since Windows resolves neither ".." nor "/" in the extended form.
/// A short path and a device's name stay as they are.
inline std::wstring extended_if_long(const std::wstring& full) {
    constexpr std::size_t longest_folder = 247;  // a new folder must leave room for a name of 8.3 characters
    if (full.size() <= longest_folder || full.starts_with(LR"(\\?\)") || full.starts_with(LR"(\\.\)"))
        return full;
    return full.starts_with(LR"(\\)") ? LR"(\\?\UNC\)" + full.substr(2) : LR"(\\?\)" + full;
}

/// With forward slashes, and out of the extended form. A volume that has no drive letter has no other form.
inline std::string ordinary_path(std::string_view path) {
    constexpr std::string_view extended = "//?/", share = "//?/UNC/";
    std::string text = core::with_forward_slashes(path);
    if (starts_ignoring_case(text, share))
        return "//" + text.substr(share.size());
    if (text.starts_with(extended) && text.find(':') == extended.size() + 1)
        return text.substr(extended.size());
    return text;
}

}  // namespace levelc::os
