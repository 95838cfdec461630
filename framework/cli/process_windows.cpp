// process.hpp for Windows.
#include "framework/cli/process.hpp"
#include "framework/core/guard.hpp"
#include "framework/core/paths.hpp"
#include "framework/native/windows_paths.hpp"

#include <boost/nowide/args.hpp>

#include <atomic>
#include <csignal>
#include <thread>

#include "framework/native/windows.hpp"

namespace levelc::os {
namespace {

std::atomic<int> interrupt_guards = 0;
std::atomic<bool> interrupted = false;

/// It runs on a thread of its own, and the process ends once it returns.
BOOL WINAPI on_interrupt(DWORD /*event*/) {
    interrupted = true;
    while (interrupt_guards > 0)
        ::Sleep(1);
    return FALSE;
}

void print_crash_line() {
    if (const std::string* line = core::crash_line())
        print_error(*line);
}

LONG WINAPI on_crash(EXCEPTION_POINTERS* /*exception*/) {
    print_crash_line();
    return EXCEPTION_EXECUTE_HANDLER;
}

}  // namespace

void prepare_process() {
    ::SetErrorMode(SEM_FAILCRITICALERRORS);  // a damaged module is a message, not a dialog
    ::SetConsoleCtrlHandler(on_interrupt, TRUE);
    ::SetUnhandledExceptionFilter(on_crash);
    std::signal(SIGABRT, [](int) { print_crash_line(); });
}

void prepare_worker_heap() {}

InterruptHooks interrupt_hooks() {
    return {.defer = [] { ++interrupt_guards; },
            .is_pending = [] { return interrupted.load(); },
            .resume =
                [] {
                    if (--interrupt_guards == 0 && interrupted)
                        ::ExitProcess(STATUS_CONTROL_C_EXIT);
                }};
}

std::vector<std::string> arguments_of(int argc, char** argv) {
    const boost::nowide::args in_utf8(argc, argv);
    return {argv + std::min(argc, 1), argv + argc};
}

std::vector<std::string> expand_wildcards(const std::string& input) {
    if (input.find_first_of("*?") == std::string::npos)
        return {input};
    // The folders may have wildcards too, as in */maps/*.map.
    const std::string_view folder = folder_of(input), pattern = file_name_of(input);
    std::vector<std::string> found;
    for (const std::string& parent :
         expand_wildcards(std::string(folder.substr(0, folder.size() - (folder.size() > 1 ? 1 : 0))))) {
        for (const std::string& name : names_matching(core::joined(parent, pattern))) {
            // Windows also matches short names, by which *.map would take cellar.map_backup.
            const std::string wanted = core::extension_of(pattern);
            const bool has_any_extension = wanted.empty() || wanted.find_first_of("*?") != std::string::npos;
            if (!name.starts_with('.') && (has_any_extension || core::extension_of(name) == wanted))
                found.push_back(core::joined(parent, name));
        }
    }
    std::ranges::sort(found);
    return found.empty() ? std::vector{input} : found;
}

std::string typed_path(std::string_view path) { return ordinary_path(path); }

std::string program_path() {
    constexpr DWORD longest_path = 32768;
    std::wstring path(longest_path, L'\0');
    path.resize(::GetModuleFileNameW(nullptr, path.data(), longest_path));
    return ordinary_path(boost::nowide::narrow(path));
}

std::string environment(const char* name) {
    const wchar_t* const value = ::_wgetenv(boost::nowide::widen(name).c_str());
    return value != nullptr ? boost::nowide::narrow(value) : "";
}

std::string_view path_list_separator() { return ";"; }

/// A console too old for escape sequences counts as none.
unsigned terminal_width() {
    const HANDLE console = ::GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    CONSOLE_SCREEN_BUFFER_INFO screen{};
    if (::GetConsoleMode(console, &mode) == 0 ||
        ::SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) == 0 ||
        ::GetConsoleScreenBufferInfo(console, &screen) == 0)
        return 0;
    return static_cast<unsigned>(screen.srWindow.Right - screen.srWindow.Left + 1);
}

void print_error(std::string_view utf8) {
    const HANDLE stream = ::GetStdHandle(STD_ERROR_HANDLE);
    if (DWORD written = 0; !write_console(stream, utf8))
        ::WriteFile(stream, utf8.data(), static_cast<DWORD>(utf8.size()), &written, nullptr);
}

unsigned processor_count() { return std::max(1U, std::thread::hardware_concurrency()); }

unsigned affordable_jobs(unsigned wanted) { return wanted; }

}  // namespace levelc::os
