// What differs between operating systems about files; each has one source file. Paths are UTF-8 with forward slashes,
// and failures throw std::system_error.
#pragma once

#include <levelc/file_system.hpp>

#include <span>
#include <string_view>

namespace levelc::os {

/// A name for an open descriptor, such as /dev/stdout, counts as a stream, whatever it leads to.
FileStamp stamp_of(const std::string& path);

inline bool is_same_file(const FileStamp& a, const FileStamp& b) {
    return a.kind == FileKind::file && b.kind == FileKind::file && a.device == b.device && a.inode == b.inode;
}

/// At most `limit` bytes. "-" is standard input.
std::string read_file(const std::string& path, std::size_t limit, std::uint64_t offset = 0);
/// Absolute, with every link that exists resolved.
std::string real_path(const std::string& path);
bool is_writable(const std::string& folder);
std::string home_folder();

/// In no order; none if it is no readable folder.
std::vector<std::string> names_in(const std::string& folder);
/// It is no failure if another run has just made it.
void make_folder(const std::string& path);
/// A file or an empty folder. Never fails.
void discard(const std::string& path);

/// To a device or a pipe, which cannot be replaced by renaming. "-" is standard output.
void write_stream(const std::string& path, std::string_view bytes);
/// Writes a new hidden file in the folder of `path`, with that file's permissions, and returns its name.
std::string write_temporary(const std::string& path, std::span<const std::string_view> pieces);
void replace_file(const std::string& temporary, const std::string& path);

/// A few bytes that the system keeps with a file, apart from its content. Where it cannot, a file has none.
void set_mark(const std::string& path, std::string_view mark);
std::string mark_of(const std::string& path);

/// Whether a module ends before its own header says it does. Loading such a file kills the process.
bool is_truncated_module(const std::string& path);

}  // namespace levelc::os
