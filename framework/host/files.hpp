// The files that one conversion reads.
#pragma once

#include "framework/host/system.hpp"

#include <levelc/context.hpp>

#include <deque>
#include <map>

namespace levelc::host {

inline constexpr std::size_t max_file_size = std::size_t{256} << 20U;

/// A path that was read, listed or looked for, as it was then.
struct Dependency {
    std::string path;
    os::Stamp stamp;
};

/// Reads each file once, keeps its bytes, and remembers every path that the result depends on.
class Files {
public:
    /// A file that the user named; "-" is standard input. Throws Error, at `named_at`, if it cannot be read.
    File open(const std::string& path, SourcePos named_at = {});
    /// A file that a level or a plugin named: only a regular file, in any letter case and with either slash.
    std::optional<File> find(std::string_view path);
    /// The start of a regular file, which is not kept; empty if it cannot be read.
    std::string peek(const std::string& path, std::size_t size);
    /// Whether exactly this regular file exists.
    bool exists(const std::string& path);
    std::vector<std::string> list(std::string_view folder);
    /// Text that comes from no file, under the name that messages give it.
    File add_text(std::string name, std::string bytes);

    /// Empty for an unknown id.
    std::string_view path_of(FileId id) const;
    std::vector<Dependency> dependencies() const;

private:
    struct Entry {
        std::string path, bytes;
    };

    File file_of(FileId id) const;
    const os::Stamp& watch(const std::string& path);
    std::string spelled_as_on_disk(std::string_view path);

    std::deque<Entry> entries_;  // FileId - 1
    std::map<std::string, FileId> ids_;
    std::map<std::string, os::Stamp> stamps_;
    std::map<std::string, std::vector<std::string>> listings_;
};

/// Lower case, with its dot; empty if there is none.
std::string extension_of(std::string_view path);
std::string with_extension(std::string_view path, std::string_view extension);
std::string with_forward_slashes(std::string_view path);
/// `path`, taken from `folder` unless it is absolute.
std::string joined(std::string_view folder, std::string_view path);

}  // namespace levelc::host
