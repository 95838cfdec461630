// Paths as text: UTF-8 with forward slashes. Nothing here looks at a disk.
#pragma once

#include <levelc/context.hpp>

namespace levelc::core {

/// Lower case, with its dot; empty if there is none.
std::string extension_of(std::string_view path);
std::string with_extension(std::string_view path, std::string_view extension);
std::string with_forward_slashes(std::string_view path);

/// The start of an absolute path, such as "/", or on Windows "C:/" and "//server/share/"; empty for a relative one.
std::string_view root_of(std::string_view path);
inline bool is_absolute(std::string_view path) { return !root_of(path).empty(); }
inline bool is_on_share(std::string_view path) {
    return root_of(with_forward_slashes(path.substr(0, 2))).starts_with("//");
}

/// `path`, taken from `folder` unless it is absolute.
std::string joined(std::string_view folder, std::string_view path);

/// The folder that holds a file or folder, ending in a slash; empty for a root.
std::string_view parent_of(std::string_view path);

/// These take real paths: absolute, with no "." or "..".
bool is_within(std::string_view path, std::string_view folder);
std::string relative_to(std::string_view path, std::string_view folder);

}  // namespace levelc::core
