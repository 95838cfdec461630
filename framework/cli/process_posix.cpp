// process.hpp for POSIX.
#include "framework/cli/process.hpp"
#include "framework/core/guard.hpp"

#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __linux__
#include <malloc.h>
#include <sched.h>
#endif

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <mutex>
#include <thread>

namespace levelc::os {
namespace {

std::atomic<int> interrupt_guards = 0, waiting_signal = 0;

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
    if (const std::string* crash_line = core::crash_line()) {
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

}  // namespace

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
}

void prepare_worker_heap() {
#ifdef __GLIBC__
    // The next thread to start inherits the heap that this one leaves.
    static std::once_flag once;
    if (heap_is_tuned)
        std::call_once(once, [] {
            try {
                std::thread(reserve_huge_heap, worker_heap_size).join();
            } catch (const std::system_error&) {
                return;  // with no thread to be had, there is no second heap to prepare
            }
        });
#endif
}

InterruptHooks interrupt_hooks() {
    return {.defer = [] { ++interrupt_guards; },
            .is_pending = [] { return waiting_signal != 0; },
            .resume =
                [] {
                    if (--interrupt_guards == 0 && waiting_signal != 0)
                        end_by(waiting_signal);
                }};
}

std::vector<std::string> arguments_of(int argc, char** argv) { return {argv + std::min(argc, 1), argv + argc}; }

std::vector<std::string> expand_wildcards(const std::string& input) { return {input}; }

std::string typed_path(std::string_view path) { return std::string(path); }

std::string program_path() { return std::filesystem::read_symlink("/proc/self/exe").generic_string(); }

std::string environment(const char* name) {
    const char* const value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::string_view path_list_separator() { return ":"; }

unsigned terminal_width() {
    winsize size{};
    if (::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0)
        return 0;
    return size.ws_col != 0 ? size.ws_col : 80;
}

void print_error(std::string_view utf8) { std::fwrite(utf8.data(), 1, utf8.size(), stderr); }

unsigned processor_count() {
#ifdef __linux__
    if (cpu_set_t allowed; ::sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return std::max(1U, std::thread::hardware_concurrency());
}

unsigned affordable_jobs(unsigned wanted) {
    constexpr rlim_t usual_stack = 8 << 20, share_for_stacks = 8;
    rlimit addresses{}, stack{};
    if (::getrlimit(RLIMIT_AS, &addresses) != 0 || ::getrlimit(RLIMIT_STACK, &stack) != 0)
        return wanted;
    const rlim_t each = stack.rlim_cur == RLIM_INFINITY ? usual_stack : std::max(stack.rlim_cur, usual_stack);
    return static_cast<unsigned>(std::clamp<rlim_t>(addresses.rlim_cur / share_for_stacks / each, 1, wanted));
}

}  // namespace levelc::os
