// The POSIX version of system.hpp.
#include "framework/host/system.hpp"

#include <levelc/context.hpp>
#include <levelc/parallel.hpp>

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__
#include <link.h>
#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#endif

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <mutex>
#include <system_error>
#include <thread>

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
    void write_and_close(std::string_view bytes) {
        while (!bytes.empty()) {
            const ssize_t written = ::write(number_, bytes.data(), bytes.size());
            if (written < 0 && errno != EINTR)
                throw_last_error();
            bytes.remove_prefix(std::max<ssize_t>(written, 0));
        }
        if (::close(std::exchange(number_, -1)) != 0 && errno != EINTR)
            throw_last_error();
    }

private:
    int number_;
};

std::atomic<int> interrupt_guards = 0, waiting_signal = 0;
thread_local const std::string* crash_line = nullptr;

void end_by(int signal) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

void on_interrupt(int signal) {
    waiting_signal = signal;
    if (interrupt_guards == 0)
        end_by(signal);
}

void on_crash(int signal) {
    if (crash_line != nullptr) {
        [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, crash_line->data(), crash_line->size());
    }
    end_by(signal);
}

/// Leaves alone a signal that nohup ignores or a sanitizer handles.
void handle_if_default(int signal, void (*handler)(int)) {
    struct sigaction action{}, earlier{};
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART | SA_ONSTACK;
    if (::sigaction(signal, &action, &earlier) == 0 && earlier.sa_handler != SIG_DFL)
        ::sigaction(signal, &earlier, nullptr);
}

/// Lets the handler run even when the crash is an overflow of the main stack.
void provide_signal_stack() {
    static std::array<char, 64 << 10> memory;
    if (stack_t stack{}; ::sigaltstack(nullptr, &stack) == 0 && (stack.ss_flags & SS_DISABLE) != 0) {
        stack = {};
        stack.ss_sp = memory.data();
        stack.ss_size = memory.size();
        ::sigaltstack(&stack, nullptr);
    }
}

#ifdef __GLIBC__
constexpr std::uintptr_t huge_page = 2 << 20;
constexpr std::uintptr_t worker_heap_size = 30 * huge_page;  // nearly all that a thread's arena can hold
bool heap_is_tuned = false;

/// Grows this thread's heap by `size`, which costs only addresses until it is used, and offers that for huge pages.
void reserve_huge_heap(std::uintptr_t size) {
    constexpr std::uintptr_t probe_size = 128 << 10;  // more than is left, so that the heap grows
    ::mallopt(M_TOP_PAD, static_cast<int>(size));
    auto* const probe = static_cast<char*>(std::malloc(probe_size));
    ::mallopt(M_TOP_PAD, worker_heap_size);
    if (probe == nullptr)
        return;

    // A page that was touched before the advice would stay small, so skip to the next one.
    const auto start = reinterpret_cast<std::uintptr_t>(probe), touched = start + probe_size + 64;
    const std::uintptr_t gap = (touched / huge_page + 1) * huge_page - start;
    ::madvise(probe + gap, size - huge_page, MADV_HUGEPAGE);
    [[maybe_unused]] static void* volatile filler = nullptr;
    filler = std::realloc(probe, gap);
}
#endif

/// Page faults would take a third of a run. So the heap keeps what is freed, and asks for huge pages.
void tune_heap() {
#ifdef __GLIBC__
    if (rlimit cap{}; ::getrlimit(RLIMIT_AS, &cap) == 0 && cap.rlim_cur != RLIM_INFINITY) {
        ::mallopt(M_ARENA_MAX, 2);  // addresses are scarce, and each thread's arena would take 64 MiB of them
        return;
    }
    heap_is_tuned = ::mallopt(M_MMAP_THRESHOLD, 32 << 20) != 0;  // fails if another allocator is in use
    if (heap_is_tuned) {
        ::mallopt(M_TRIM_THRESHOLD, 1 << 30);
        reserve_huge_heap(384 * huge_page);
    }
#endif
}

/// A scheduler may queue a new thread behind its busy parent for longer than a whole step takes. Barring the parent's
/// processor for a moment moves it at once, and leaves it free afterwards.
void move_to_another_processor([[maybe_unused]] std::jthread& thread) {
#ifdef __linux__
    cpu_set_t allowed;
    if (::sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    cpu_set_t others = allowed;
    CPU_CLR(::sched_getcpu(), &others);
    if (::pthread_setaffinity_np(thread.native_handle(), sizeof others, &others) == 0)
        ::pthread_setaffinity_np(thread.native_handle(), sizeof allowed, &allowed);
#endif
}

}  // namespace

Stamp stamp_of(const std::string& path) {
    struct stat status{};
    if (path.find('\0') != std::string::npos || ::stat(path.c_str(), &status) != 0)
        return {};
    const FileKind kind = S_ISREG(status.st_mode)   ? FileKind::file
                          : S_ISDIR(status.st_mode) ? FileKind::folder
                                                    : FileKind::stream;
    const auto nanoseconds = static_cast<std::uint64_t>(status.st_mtim.tv_sec) * 1'000'000'000 + status.st_mtim.tv_nsec;
    return {kind, status.st_dev, status.st_ino, static_cast<std::uint64_t>(status.st_size),
            static_cast<std::int64_t>(nanoseconds)};
}

bool is_taken(const std::string& path) {
    struct stat status{};
    return ::lstat(path.c_str(), &status) == 0;
}

std::optional<std::string> read_file(const std::string& path, std::size_t limit) {
    const Descriptor file(path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat status{};
    if (::fstat(file.number(), &status) != 0)
        throw_last_error();
    if (static_cast<std::uint64_t>(status.st_size) > limit)
        return std::nullopt;

    // One spare byte lets the read that finds the end happen without growing.
    std::string bytes(status.st_size + 1, '\0');
    for (std::size_t filled = 0; filled <= limit;) {
        if (filled == bytes.size())
            bytes.resize(std::min(2 * filled + 4096, limit + 1));
        const ssize_t got = ::read(file.number(), bytes.data() + filled, bytes.size() - filled);
        if (got == 0) {
            bytes.resize(filled);
            return bytes;
        }
        if (got < 0 && errno != EINTR)
            throw_last_error();
        filled += std::max<ssize_t>(got, 0);
    }
    return std::nullopt;
}

std::string read_start(const std::string& path, std::size_t size) {
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    std::string bytes(size, '\0');
    const ssize_t got = ::read(file.number(), bytes.data(), size);
    if (got < 0)
        throw_last_error();
    bytes.resize(got);
    return bytes;
}

std::vector<std::string> list_folder(const std::string& path) {
    std::vector<std::string> names;
    std::error_code error;
    for (fs::directory_iterator entry(path.empty() ? "." : path, error), end; !error && entry != end;
         entry.increment(error))
        names.emplace_back(file_name_of(entry->path().native()));
    std::sort(names.begin(), names.end());
    return names;
}

bool is_stream(const std::string& path) {
    return path == "-" || path == "/dev/stdout" || path == "/dev/stderr" || path.starts_with("/dev/fd/") ||
           stamp_of(path).kind == FileKind::stream;
}

void write_stream(const std::string& path, std::string_view bytes) {
    Descriptor(path == "-" ? ::dup(STDOUT_FILENO) : ::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC))
        .write_and_close(bytes);
}

std::string write_temporary(const std::string& path, std::string_view bytes) {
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
        file.write_and_close(bytes);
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

void discard(const std::string& path) noexcept { std::remove(path.c_str()); }

void make_folder(const std::string& path) { fs::create_directory(path); }

std::string real_path(const std::string& path) {
    std::error_code error;
    const fs::path absolute = fs::absolute(path.empty() ? "." : path);
    const fs::path resolved = fs::weakly_canonical(absolute, error);
    return (error ? absolute.lexically_normal() : resolved).generic_string();
}

std::string relative_path(const std::string& path) {
    return fs::path(path).lexically_proximate(fs::current_path()).generic_string();
}

std::string program_path() { return fs::read_symlink("/proc/self/exe").generic_string(); }

std::string environment(const char* name) {
    const char* const value = std::getenv(name);
    return value != nullptr ? value : "";
}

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

unsigned terminal_width(std::FILE* stream) {
    winsize size{};
    if (::ioctl(::fileno(stream), TIOCGWINSZ, &size) != 0)
        return 0;
    return size.ws_col != 0 ? size.ws_col : 80;
}

unsigned processor_count() {
#ifdef __linux__
    if (cpu_set_t allowed; ::sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return std::max(1U, std::thread::hardware_concurrency());
}

void prepare_process() {
    // A closed pipe and a file size limit then fail the write, where they can be reported.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP})
        handle_if_default(signal, on_interrupt);
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT})
        handle_if_default(signal, on_crash);
    provide_signal_stack();
    tune_heap();
    thread_placer = move_to_another_processor;
}

void prepare_worker_heap() {
#ifdef __GLIBC__
    // The next thread to start inherits the heap that this one leaves.
    static std::once_flag once;
    if (heap_is_tuned)
        std::call_once(once, [] { std::thread(reserve_huge_heap, worker_heap_size).join(); });
#endif
}

InterruptGuard::InterruptGuard() { ++interrupt_guards; }

InterruptGuard::~InterruptGuard() {
    if (--interrupt_guards == 0 && interrupted())
        end_by(waiting_signal);
}

bool InterruptGuard::interrupted() { return waiting_signal != 0; }

CrashNote::CrashNote(std::string line) : line_(std::move(line)), outer_(std::exchange(crash_line, &line_)) {}

CrashNote::~CrashNote() { crash_line = outer_; }

}  // namespace levelc::os
