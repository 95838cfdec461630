// Everything that touches the operating system. Paths are UTF-8 with forward slashes; failures throw
// std::system_error.
#pragma once

#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace levelc::os {

enum class FileKind : std::uint8_t { missing, file, folder, stream };

/// Enough about a path to tell that it was saved again, in place or by rename.
struct Stamp {
    FileKind kind = FileKind::missing;
    std::uint64_t device = 0, inode = 0, size = 0;
    std::int64_t modified = 0;  // in nanoseconds

    friend bool operator==(const Stamp&, const Stamp&) = default;
};

/// Follows links.
Stamp stamp_of(const std::string& path);

/// Whether anything has this name, even a link to nothing.
bool is_taken(const std::string& path);

inline bool is_same_file(const Stamp& a, const Stamp& b) {
    return a.kind == FileKind::file && b.kind == FileKind::file && a.device == b.device && a.inode == b.inode;
}

/// Nothing if there are more than `limit` bytes. "-" is standard input.
std::optional<std::string> read_file(const std::string& path, std::size_t limit);
/// Up to `size` bytes from the start of a file. Throws std::system_error.
std::string read_start(const std::string& path, std::size_t size);
/// Sorted; none if it is no readable folder.
std::vector<std::string> list_folder(const std::string& path);

/// A device, a pipe, or a name for an open descriptor: what cannot be replaced by renaming. "-" is standard output.
bool is_stream(const std::string& path);
void write_stream(const std::string& path, std::string_view bytes);
/// Writes a new hidden file in the folder of `path`, with that file's permissions, and returns its name.
std::string write_temporary(const std::string& path, std::string_view bytes);
void replace_file(const std::string& temporary, const std::string& path);
/// A file or an empty folder. Never fails.
void discard(const std::string& path) noexcept;
void make_folder(const std::string& path);

/// Absolute, with every link that exists resolved.
std::string real_path(const std::string& path);
/// `path` as seen from the current folder.
std::string relative_path(const std::string& path);
std::string program_path();

/// Empty if the variable is not set.
std::string environment(const char* name);
inline constexpr std::string_view path_list_separator = ":";
inline constexpr std::string_view module_extension = ".so";
/// Whether a module ends before its own header says it does. Loading such a file kills the process.
bool is_truncated_module(const std::string& path);

/// The width in columns, or 0 if the stream is no terminal.
unsigned terminal_width(std::FILE* stream);
unsigned processor_count();

/// Call once, first thing: sets up the signal handling below, and the allocator and threads for a short run.
void prepare_process();
/// Does the same for the allocator of a second thread. It pays only before work on megabytes.
void prepare_worker_heap();

/// While one exists, Ctrl-C and its like wait, so that temporary files can be removed first.
class InterruptGuard {
public:
    InterruptGuard();
    ~InterruptGuard();
    InterruptGuard(const InterruptGuard&) = delete;
    InterruptGuard& operator=(const InterruptGuard&) = delete;

    static bool interrupted();
};

/// While one exists, a crash of its thread prints `line` first.
class CrashNote {
public:
    explicit CrashNote(std::string line);
    ~CrashNote();
    CrashNote(const CrashNote&) = delete;
    CrashNote& operator=(const CrashNote&) = delete;

private:
    std::string line_;
    const std::string* outer_;
};

}  // namespace levelc::os
