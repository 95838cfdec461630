#include "framework/cli/terminal.hpp"

#include "framework/cli/process.hpp"

namespace levelc::cli {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t shown_per_code = 5;
constexpr auto progress_interval = 100ms;
constexpr std::string_view erase_line = "\r\x1B[K";

std::string count_text(const Count& count) {
    const auto& [many, number] = count;
    const std::string one = many.ends_with("ies")   ? concat(many.substr(0, many.size() - 3), 'y')
                            : many.ends_with("hes") ? concat(many.substr(0, many.size() - 2))
                                                    : concat(many.substr(0, many.size() - 1));
    return counted(number, one, many);
}

/// Indented, and broken between words so that no line is wider than `width`.
std::string indented_lines(std::string_view text, std::size_t width) {
    constexpr std::string_view indent = "  ", further = "\n    ";
    std::string lines(indent);
    std::size_t column = indent.size();
    for (const std::string_view word : split(text, " ")) {
        const bool is_first = column == indent.size(), fits = is_first || column + 1 + word.size() < width;
        append(lines, is_first ? "" : fits ? " " : further, word);
        column = word.size() + (fits ? column + (is_first ? 0 : 1) : further.size() - 1);
    }
    return lines + '\n';
}

/// One line for a script to read, where `width` is 0. A terminal gets a short one for each clause, the writer's first.
std::string summary_text(const Result& result, const Output& output, std::size_t width) {
    std::string line = concat(result.input == "-" ? "stdin" : result.input, " -> ",
                              output.file.path == "-" ? "stdout" : output.file.path);
    if (!output.side_files.empty())
        append(line, " and ", counted(output.side_files.size(), "side file", "side files"));
    append(line, " (profile ", result.profile, ')');
    std::string counts;
    for (const Count& count : output.counts)
        append(counts, counts.empty() ? "" : ", ", count_text(count));
    append(line, counts.empty() ? "" : ": ", counts);
    if (width == 0) {
        for (const std::string& clause : output.clauses)
            append(line, "; ", clause);
        return core::printable(line) + '\n';
    }
    std::string text = core::printable(line) + '\n';
    std::vector<std::string> clauses = output.clauses;
    std::ranges::rotate(clauses, clauses.end() - static_cast<std::ptrdiff_t>(output.writer_clauses));
    for (const std::string& clause : clauses)
        text += indented_lines(core::printable(clause), width);
    return text;
}

std::string timing_line(std::string_view name, double milliseconds, std::string_view detail = {}) {
    std::array<char, 64> time{};
    std::snprintf(time.data(), time.size(), "%9.2f ms  ", milliseconds);
    return concat(time.data(), name, detail, '\n');
}

std::string step_lines(const Output& output) {
    std::string text;
    for (const ReportStep& step : output.steps)
        text += timing_line(step.name, step.milliseconds,
                            concat(": ", step.before.polygons, " -> ", step.after.polygons, " polygons, ",
                                   step.before.triangles, " -> ", step.after.triangles, " triangles"));
    return text + timing_line("write " + output.writer, output.write_milliseconds);
}

}  // namespace

Terminal::Terminal(std::string program, Verbosity verbosity)
    : program_(std::move(program)),
      verbosity_(verbosity),
      width_(os::environment("TERM") == "dumb" ? 0 : os::terminal_width()),
      colored_(width_ > 0 && os::environment("NO_COLOR").empty()),
      next_progress_(std::chrono::steady_clock::now() + progress_interval) {}

void Terminal::show(std::span<const Message> messages) { print(format_grouped(messages)); }

void Terminal::show(const Error& error) {
    print(format({.diagnostic = {Severity::error, {}, error.code, error.what()}}));
}

void Terminal::show(const Result& result) {
    std::string text = format_grouped(result.messages);
    if (result.status == Status::success && verbosity_ != Verbosity::quiet) {
        if (verbosity_ == Verbosity::verbose && !result.reader.empty())
            text += timing_line("read " + result.reader, result.read_milliseconds);
        for (const Output& output : result.outputs)
            append(text, verbosity_ == Verbosity::verbose ? step_lines(output) : "",
                   summary_text(result, output, width_));
    }
    print(text);
}

void Terminal::say(std::string_view line) {
    if (verbosity_ != Verbosity::quiet)
        print(core::printable(line) + '\n');
}

void Terminal::progress(std::string_view line) {
    const std::scoped_lock lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    if (!shows_progress() || now < next_progress_)
        return;
    next_progress_ = now + progress_interval;
    progress_shown_ = true;
    os::print_error(concat(erase_line, core::printable(line).substr(0, width_ - 1)));
}

std::string Terminal::format(const Message& message) const {
    const Severity severity = message.diagnostic.severity;
    const std::string place = (message.file.empty() ? program_ : "") + core::place_of(message);

    const auto painted = [&](std::string_view style, std::string_view words) {
        return colored_ ? concat("\x1B[", style, 'm', words, ":\x1B[0m ") : concat(words, ": ");
    };
    const std::string_view style = severity == Severity::error     ? "1;31"
                                   : severity == Severity::warning ? "1;35"
                                                                   : "1;36";
    return concat(painted("1", place), painted(style, core::name_of(severity)),
                  core::printable(message.diagnostic.message), " [", core::printable(message.diagnostic.code), "]\n");
}

/// The first few of each code, in their order, and then how many more there are.
std::string Terminal::format_grouped(std::span<const Message> messages) const {
    struct Group {
        std::size_t total = 0, shown = 0;
    };
    std::map<std::pair<Severity, std::string_view>, Group> groups;
    for (const Message& message : messages)
        groups[{message.diagnostic.severity, message.diagnostic.code}].total += 1 + message.unkept_repeats;

    const bool verbose = verbosity_ == Verbosity::verbose;
    const std::size_t limit = verbose ? core::MessageLog::max_kept_per_code : shown_per_code;
    std::string text;
    for (const Message& message : messages) {
        const Diagnostic& diagnostic = message.diagnostic;
        Group& group = groups[{diagnostic.severity, diagnostic.code}];
        if (group.shown == limit || (verbosity_ == Verbosity::quiet && diagnostic.severity == Severity::note))
            continue;
        text += format(message);
        if (++group.shown == limit && group.total > limit) {
            const std::string more = concat(group.total - limit, " more like this", verbose ? "" : "; -v lists them");
            text += format({message.file, {Severity::note, {}, diagnostic.code, more}});
        }
    }
    return text;
}

void Terminal::print(std::string_view text) {
    const std::scoped_lock lock(mutex_);
    const std::string whole = concat(std::exchange(progress_shown_, false) ? erase_line : "", text);
    os::print_error(whole);
}

void print_result(std::string text) {
    OutputFile output{"-"};
    output.bytes = std::move(text);
    commit_files({&output, 1});
}

}  // namespace levelc::cli
