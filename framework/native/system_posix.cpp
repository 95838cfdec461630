// system.hpp and library.hpp for POSIX.
#include "framework/native/library.hpp"
#include "framework/native/system.hpp"

#include <levelc/context.hpp>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__
#include <link.h>
#include <sys/xattr.h>
#endif

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <system_error>

namespace levelc::os {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throw_last_error() { throw std::system_error(errno, std::generic_category()); }

class Descriptor {
public:
    explicit Descriptor(int number) : number_(number) {
        if (number < 0)
            throw_last_error();
    }
    ~Descriptor() {
        if (number_ >= 0)
            ::close(number_);
    }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    int number() const { return number_; }

    /// Some file systems report a full disk only on closing.
    void write_and_close(std::span<const std::string_view> pieces) {
        for (std::string_view bytes : pieces) {
            while (!bytes.empty()) {
                const ssize_t written = ::write(number_, bytes.data(), bytes.size());
                if (written < 0 && errno != EINTR)
                    throw_last_error();
                bytes.remove_prefix(std::max<ssize_t>(written, 0));
            }
        }
        if (::close(std::exchange(number_, -1)) != 0 && errno != EINTR)
            throw_last_error();
    }

private:
    int number_;
};

bool names_a_descriptor(const std::string& path) {
    return path == "/dev/stdin" || path == "/dev/stdout" || path == "/dev/stderr" || path.starts_with("/dev/fd/");
}

}  // namespace

FileStamp stamp_of(const std::string& path) {
    struct stat status{};
    if (path.find('\0') != std::string::npos || ::lstat(path.c_str(), &status) != 0)
        return {};
    if (names_a_descriptor(path))
        return {FileKind::stream};
    const bool is_link = S_ISLNK(status.st_mode);
    if (is_link && ::stat(path.c_str(), &status) != 0)
        return {.is_link = true};
    const FileKind kind = S_ISREG(status.st_mode)   ? FileKind::file
                          : S_ISDIR(status.st_mode) ? FileKind::folder
                                                    : FileKind::stream;
    const auto nanoseconds = static_cast<std::uint64_t>(status.st_mtim.tv_sec) * 1'000'000'000 + status.st_mtim.tv_nsec;
    return {kind,
            status.st_dev,
            status.st_ino,
            static_cast<std::uint64_t>(status.st_size),
            static_cast<std::int64_t>(nanoseconds),
            is_link};
}

std::string read_file(const std::string& path, std::size_t limit, std::uint64_t offset) {
    const Descriptor file(path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat status{};
    if (::fstat(file.number(), &status) != 0 ||
        (offset > 0 && ::lseek(file.number(), static_cast<off_t>(offset), SEEK_SET) < 0))
        throw_last_error();

    // One spare byte lets the read that finds the end happen without growing.
    std::string bytes(std::min<std::size_t>(status.st_size + 1, limit), '\0');
    std::size_t filled = 0;
    for (ssize_t got = -1; got != 0 && filled < limit; filled += std::max<ssize_t>(got, 0)) {
        if (filled == bytes.size())
            bytes.resize(std::min(2 * filled + 4096, limit));
        got = ::read(file.number(), bytes.data() + filled, bytes.size() - filled);
        if (got < 0 && errno != EINTR)
            throw_last_error();
    }
    bytes.resize(filled);
    return bytes;
}

std::string real_path(const std::string& path) {
    std::error_code error;
    const fs::path absolute = fs::absolute(path.empty() ? "." : path);
    const fs::path resolved = fs::weakly_canonical(absolute, error);
    return (error ? absolute.lexically_normal() : resolved).generic_string();
}

bool is_writable(const std::string& folder) { return ::access(folder.empty() ? "." : folder.c_str(), W_OK) == 0; }

std::string home_folder() {
    const char* const home = std::getenv("HOME");
    return home != nullptr ? home : "";
}

std::vector<std::string> names_in(const std::string& folder) {
    std::vector<std::string> names;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
        names.push_back(entry->path().filename());
    return names;
}

void make_folder(const std::string& path) { fs::create_directory(path); }

void discard(const std::string& path) { std::remove(path.c_str()); }

void write_stream(const std::string& path, std::string_view bytes) {
    Descriptor(path == "-" ? ::dup(STDOUT_FILENO) : ::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC))
        .write_and_close({&bytes, 1});
}

std::string write_temporary(const std::string& path, std::span<const std::string_view> pieces) {
    static std::atomic<unsigned> serial = 0;
    std::string name;
    int number = -1;
    do {
        name = concat(folder_of(path), ".levelc-", ::getpid(), '-', serial++, ".tmp");
        number = ::open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (number < 0 && errno == EEXIST);

    Descriptor file(number);
    if (struct stat earlier{}; ::stat(path.c_str(), &earlier) == 0)
        ::fchmod(number, earlier.st_mode & 0777U);
    try {
        file.write_and_close(pieces);
    } catch (...) {
        discard(name);
        throw;
    }
    return name;
}

void replace_file(const std::string& temporary, const std::string& path) {
#ifdef RENAME_EXCHANGE
    // As atomic as renaming over the file, which on ext4 also waits to start the disk.
    if (::renameat2(AT_FDCWD, temporary.c_str(), AT_FDCWD, path.c_str(), RENAME_EXCHANGE) == 0)
        return discard(temporary);
#endif
    if (std::rename(temporary.c_str(), path.c_str()) != 0)
        throw_last_error();
}

#ifdef __linux__
constexpr const char* mark_name = "user.levelc";

void set_mark(const std::string& path, std::string_view mark) {
    ::setxattr(path.c_str(), mark_name, mark.data(), mark.size(), 0);
}

std::string mark_of(const std::string& path) {
    std::string mark(64, '\0');
    mark.resize(std::max<ssize_t>(::getxattr(path.c_str(), mark_name, mark.data(), mark.size()), 0));
    return mark;
}
#else
void set_mark(const std::string& /*path*/, std::string_view /*mark*/) {}
std::string mark_of(const std::string& /*path*/) { return {}; }
#endif

bool is_truncated_module([[maybe_unused]] const std::string& path) {
#ifdef __linux__
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    ElfW(Ehdr) header{};
    if (::read(file.number(), &header, sizeof header) != sizeof header ||
        !std::equal(header.e_ident, header.e_ident + SELFMAG, ELFMAG))
        return false;
    // Linkers put the table of sections last.
    return header.e_shoff + std::uint64_t{header.e_shnum} * header.e_shentsize > stamp_of(path).size;
#else
    return false;
#endif
}

boost::dll::shared_library load_library(const std::string& path) {
    // With lazy binding, a missing symbol would kill the process in the middle of a call.
    return boost::dll::shared_library(path, boost::dll::load_mode::rtld_now);
}

}  // namespace levelc::os
