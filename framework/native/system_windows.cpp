// system.hpp and library.hpp for Windows. It uses no std::filesystem, which in MinGW knows neither long paths nor
// shares.
#include "framework/core/paths.hpp"
#include "framework/native/library.hpp"
#include "framework/native/system.hpp"
#include "framework/native/windows_paths.hpp"

#include <levelc/file_names.hpp>

#include <boost/nowide/convert.hpp>

#include <atomic>
#include <system_error>

#include "framework/native/windows.hpp"

namespace levelc::os {
namespace {

[[noreturn]] void throw_last_error() {
    const DWORD code = ::GetLastError();
    if (code == ERROR_SHARING_VIOLATION || code == ERROR_USER_MAPPED_FILE)
        throw std::system_error(std::make_error_code(std::errc::device_or_resource_busy));
    throw std::system_error(static_cast<int>(code), std::system_category());
}

/// Absolute, with backslashes and no "." or "..". This call takes a path of any length, and looks at no disk.
std::wstring full_path(const std::string& path) {
    const std::wstring given = boost::nowide::widen(path);
    std::wstring full(::GetFullPathNameW(given.c_str(), 0, nullptr, nullptr), L'\0');
    const DWORD length = ::GetFullPathNameW(given.c_str(), static_cast<DWORD>(full.size()), full.data(), nullptr);
    return length > 0 && length < full.size() ? full.substr(0, length) : given;
}

/// Opens a file without keeping anyone else from it, as POSIX does. "-" is the standard stream for that access.
class Handle {
public:
    Handle(const std::string& path, DWORD access, DWORD creation = OPEN_EXISTING)
        : owned_(path != "-"),
          handle_(owned_ ? ::CreateFileW(system_path(path).c_str(), access,
                                         FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, creation,
                                         FILE_FLAG_BACKUP_SEMANTICS, nullptr)
                         : ::GetStdHandle(access == GENERIC_READ ? STD_INPUT_HANDLE : STD_OUTPUT_HANDLE)) {}
    ~Handle() {
        if (owned_ && is_open())
            ::CloseHandle(handle_);
    }
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;

    bool is_open() const { return handle_ != INVALID_HANDLE_VALUE; }

    /// Throws if it did not open.
    HANDLE get() const {
        if (!is_open())
            throw_last_error();
        return handle_;
    }

private:
    bool owned_;
    HANDLE handle_;
};

/// One call moves at most this many bytes.
DWORD chunk_of(std::size_t size) { return static_cast<DWORD>(std::min<std::size_t>(size, 1U << 30U)); }

void write_all(HANDLE file, std::string_view bytes) {
    for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written))
        if (::WriteFile(file, bytes.data(), chunk_of(bytes.size()), &written, nullptr) == 0)
            throw_last_error();
}

constexpr std::uint64_t joined_words(DWORD high, DWORD low) { return std::uint64_t{high} << 32U | low; }

/// With its links resolved and its letters as the disk has them; empty if it does not exist.
std::string final_path(const std::string& path) {
    const Handle file(path, 0);
    std::wstring name(file.is_open() ? ::GetFinalPathNameByHandleW(file.get(), nullptr, 0, 0) : 0, L'\0');
    if (name.empty())
        return {};
    name.resize(::GetFinalPathNameByHandleW(file.get(), name.data(), static_cast<DWORD>(name.size()), 0));
    return ordinary_path(boost::nowide::narrow(name));
}

void refuse_reserved_name(const std::string& path) {
    if (is_device_name(file_name_of(path)))
        throw Error({}, "reserved-name",
                    concat("Windows keeps the name of \"", path, "\" for a device; choose another"));
}

}  // namespace

std::wstring system_path(const std::string& path) { return extended_if_long(full_path(path)); }

std::vector<std::string> names_matching(const std::string& pattern) {
    std::vector<std::string> names;
    WIN32_FIND_DATAW entry{};
    const HANDLE search = ::FindFirstFileW(system_path(pattern).c_str(), &entry);
    if (search == INVALID_HANDLE_VALUE)
        return names;
    do {
        if (std::string name = boost::nowide::narrow(entry.cFileName); name != "." && name != "..")
            names.push_back(std::move(name));
    } while (::FindNextFileW(search, &entry) != 0);
    ::FindClose(search);
    return names;
}

FileStamp stamp_of(const std::string& path) {
    if (path.empty() || path == "-" || path.find('\0') != std::string::npos)
        return {};
    if (is_device_name(file_name_of(path)))
        return {FileKind::stream};
    const DWORD attributes = ::GetFileAttributesW(system_path(path).c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES)
        return {};
    const bool is_link = (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
    const Handle file(path, 0);
    BY_HANDLE_FILE_INFORMATION facts{};
    if (!file.is_open() || ::GetFileInformationByHandle(file.get(), &facts) == 0)
        return {.is_link = is_link};
    constexpr std::uint64_t nanoseconds_a_tick = 100;
    const std::uint64_t ticks = joined_words(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime);
    return {(facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileKind::folder : FileKind::file,
            facts.dwVolumeSerialNumber,
            joined_words(facts.nFileIndexHigh, facts.nFileIndexLow),
            joined_words(facts.nFileSizeHigh, facts.nFileSizeLow),
            static_cast<std::int64_t>(ticks * nanoseconds_a_tick),
            is_link};
}

std::string read_file(const std::string& path, std::size_t limit, std::uint64_t offset) {
    const Handle file(path, GENERIC_READ);
    LARGE_INTEGER size{}, start{};
    start.QuadPart = static_cast<LONGLONG>(offset);
    if (offset > 0 && ::SetFilePointerEx(file.get(), start, nullptr, FILE_BEGIN) == 0)
        throw_last_error();
    ::GetFileSizeEx(file.get(), &size);  // a pipe has none

    // One spare byte lets the read that finds the end happen without growing.
    std::string bytes(std::min<std::size_t>(size.QuadPart + 1, limit), '\0');
    std::size_t filled = 0;
    for (DWORD got = 1; got != 0 && filled < limit; filled += got) {
        if (filled == bytes.size())
            bytes.resize(std::min(2 * filled + 4096, limit));
        if (::ReadFile(file.get(), bytes.data() + filled, chunk_of(bytes.size() - filled), &got, nullptr) == 0 &&
            ::GetLastError() != ERROR_BROKEN_PIPE)  // which is how a pipe ends
            throw_last_error();
    }
    bytes.resize(filled);
    return bytes;
}

std::string real_path(const std::string& path) {
    std::string whole = ordinary_path(boost::nowide::narrow(full_path(path.empty() ? "." : path)));
    for (std::string_view start = whole; !start.empty(); start = core::parent_of(start))
        if (std::string known = final_path(std::string(start)); !known.empty())
            return start.size() == whole.size() ? known : core::joined(known, whole.substr(start.size()));
    return whole;
}

bool is_writable(const std::string& folder) { return Handle(folder.empty() ? "." : folder, FILE_ADD_FILE).is_open(); }

std::string home_folder() {
    const wchar_t* const home = ::_wgetenv(L"USERPROFILE");
    return home != nullptr ? core::with_forward_slashes(boost::nowide::narrow(home)) : "";
}

std::vector<std::string> names_in(const std::string& folder) { return names_matching(core::joined(folder, "*")); }

void make_folder(const std::string& path) {
    if (::CreateDirectoryW(system_path(path).c_str(), nullptr) == 0 && ::GetLastError() != ERROR_ALREADY_EXISTS)
        throw_last_error();
}

void discard(const std::string& path) {
    const std::wstring name = system_path(path);
    if (::DeleteFileW(name.c_str()) == 0)
        ::RemoveDirectoryW(name.c_str());
}

void write_stream(const std::string& path, std::string_view bytes) {
    // NUL is the one device that people mean. Any other is a file's name that Windows would not store.
    if (!equal_ignoring_case(path, "nul"))
        refuse_reserved_name(path);
    const Handle file(path, GENERIC_WRITE);
    if (!write_console(file.get(), bytes))
        write_all(file.get(), bytes);
}

std::string write_temporary(const std::string& path, std::span<const std::string_view> pieces) {
    refuse_reserved_name(path);
    // Another program may hold the old file. That must show now, before any output has been replaced.
    if (!Handle(path, DELETE).is_open() && ::GetLastError() == ERROR_SHARING_VIOLATION)
        throw_last_error();

    static std::atomic<unsigned> serial = 0;
    while (true) {
        std::string name = concat(folder_of(path), ".levelc-", ::GetCurrentProcessId(), '-', serial++, ".tmp");
        const Handle file(name, GENERIC_WRITE, CREATE_NEW);
        if (!file.is_open() && ::GetLastError() == ERROR_FILE_EXISTS)
            continue;
        try {
            for (const std::string_view bytes : pieces)
                write_all(file.get(), bytes);
            return name;
        } catch (...) {
            discard(name);
            throw;
        }
    }
}

void replace_file(const std::string& temporary, const std::string& path) {
    // A virus scanner, or another run, often has one of the two open for a moment.
    constexpr int tries = 10;
    constexpr DWORD pause_in_milliseconds = 30;
    const std::wstring from = system_path(temporary), to = system_path(path);
    for (int i = 1; ::MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) == 0; ++i) {
        if (i == tries) {
            const bool is_denied = ::GetLastError() == ERROR_ACCESS_DENIED;
            if (is_denied)  // which is also the answer for a file that is open, but could be deleted
                ::SetLastError((::GetFileAttributesW(to.c_str()) & FILE_ATTRIBUTE_READONLY) != 0
                                   ? ERROR_ACCESS_DENIED
                                   : ERROR_SHARING_VIOLATION);
            throw_last_error();
        }
        ::Sleep(pause_in_milliseconds);
    }
}

/// It is an alternate data stream, which NTFS has. Where there are none, as under Wine, its name would make a file.
void set_mark(const std::string& path, std::string_view mark) {
    DWORD abilities = 0;
    if (const Handle file(path, FILE_READ_ATTRIBUTES);
        !file.is_open() ||
        ::GetVolumeInformationByHandleW(file.get(), nullptr, 0, nullptr, nullptr, &abilities, nullptr, 0) == 0 ||
        (abilities & FILE_NAMED_STREAMS) == 0)
        return;
    if (const Handle stream(path + ":levelc", GENERIC_WRITE, CREATE_ALWAYS); stream.is_open())
        write_all(stream.get(), mark);
}

std::string mark_of(const std::string& path) {
    return Handle(path + ":levelc", GENERIC_READ).is_open() ? read_file(path + ":levelc", 64) : "";
}

bool is_truncated_module(const std::string& /*path*/) { return false; }  // the loader of Windows checks that itself

boost::dll::shared_library load_library(const std::string& path) {
    namespace mode = boost::dll::load_mode;
    // The DLLs that it needs are sought beside it, beside the program and among the system's, and nowhere else.
    constexpr auto places =
        static_cast<mode::type>(LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR | LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    // Boost takes a path that starts with two backslashes for a relative one. The second mode has it left as it is.
    std::error_code error;
    boost::dll::shared_library library(system_path(path), places | mode::search_system_folders, error);
    if (error.value() == ERROR_MOD_NOT_FOUND)
        throw std::runtime_error("it needs a DLL that lies neither beside it nor beside the program");
    if (error)
        throw std::system_error(error);
    return library;
}

}  // namespace levelc::os
