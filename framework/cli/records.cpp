#include "framework/cli/records.hpp"

#include "framework/cli/depfile.hpp"
#include "framework/core/format_choice.hpp"
#include "framework/native/system.hpp"

#include <system_error>

namespace levelc::cli {
namespace {

/// Every report has the first, and every depfile the second.
constexpr std::string_view report_signature = "\"input\": ", depfile_signature = ": \\\n  ";

/// The start of a file that exists and is no earlier record; empty for any other.
std::string start_if_foreign(const std::string& path, std::string_view signature) {
    constexpr std::size_t enough = 1 << 16;
    try {
        std::string start = os::stamp_of(path).kind == FileKind::file ? os::read_file(path, enough) : "";
        return start.find(signature) == std::string::npos ? start : "";
    } catch (const std::system_error&) {
        return "?";
    }
}

}  // namespace

void refuse_records_over_levels(const Command& command, Registry& registry) {
    const auto refuse = [&](std::string_view flag, const std::string& path, std::string_view signature) {
        const std::string start = start_if_foreign(path, signature);
        if (!start.empty() && core::is_readable_format({.path = path, .bytes = start}, registry.plugins()))
            throw core::UsageError(
                {}, "overwrites-level",
                concat(flag, " would replace the level ", excerpt(path), "; give ", flag, " a file name of its own"));
    };
    refuse("--report", command.report_path, report_signature);
    refuse("--depfile", command.depfile_path, depfile_signature);
}

Status write_records(const Command& command, std::span<const Result> results, Terminal& terminal) {
    std::vector<OutputFile> files;
    const auto add = [&](const std::string& path, std::string text, std::string_view signature) {
        files.push_back(
            {.path = path, .bytes = std::move(text), .keeps_edits = !start_if_foreign(path, signature).empty()});
    };
    if (!command.report_path.empty())
        add(command.report_path, report_json(results), report_signature);
    if (!command.depfile_path.empty() && std::ranges::count(results, Status::success, &Result::status) > 0) {
        Depfile depfile = depfile_of(results, os::real_path(""));
        terminal.show(depfile.warnings);
        add(command.depfile_path, std::move(depfile.text), depfile_signature);
    }
    if (files.empty())
        return Status::success;
    try {
        terminal.show(commit_files(files, files_read(command, results), os::interrupt_hooks()));
        return Status::success;
    } catch (const Error& error) {
        terminal.show(error);
        return Status::failure;
    }
}

}  // namespace levelc::cli
