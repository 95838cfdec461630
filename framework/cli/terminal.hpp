// Everything that the commands say on standard error.
#pragma once

#include "framework/core/messages.hpp"

#include <chrono>
#include <mutex>

namespace levelc::cli {

enum class Verbosity : std::uint8_t {
    quiet,  // only warnings and errors
    normal,
    verbose,  // every repeat, and a line for each pass
};

/// Safe to share between threads. Colour and progress appear only on a terminal.
class Terminal {
public:
    Terminal(std::string program, Verbosity verbosity);

    void show(std::span<const Message> messages);
    void show(const Error& error);
    /// Its messages, and a summary line for each output.
    void show(const Result& result);
    void say(std::string_view line);

    bool shows_progress() const { return width_ > 0 && verbosity_ != Verbosity::quiet; }
    /// A line that the next one replaces. A run that ends quickly shows none.
    void progress(std::string_view line);

private:
    std::string format(const Message& message) const;
    std::string format_grouped(std::span<const Message> messages) const;
    void print(std::string_view text);

    std::string program_;
    Verbosity verbosity_;
    unsigned width_;
    bool colored_;
    std::mutex mutex_;
    bool progress_shown_ = false;
    std::chrono::steady_clock::time_point next_progress_;
};

/// To standard output. Throws Error if that fails.
void print_result(std::string text);

}  // namespace levelc::cli
