#include "framework/cli/depfile.hpp"

#include "framework/core/paths.hpp"

#include <set>

namespace levelc::cli {
namespace {

/// A file that never exists stands in for one that cannot be named.
constexpr std::string_view always_out_of_date = "levelc-always";

/// No spelling of these means a file name to both make and ninja.
bool has_no_spelling(std::string_view path) {
    return path.find_first_of("\n\r\t;=|\\") != std::string_view::npos || path.ends_with(')');
}

/// Ninja ends a name at any of these, and has no escape for them. It then waits for files that never exist.
bool confuses_ninja(std::string_view path) { return path.find_first_of("\"&'*<>?^`") != std::string_view::npos; }

/// The trouble is often only in a folder above the project, such as /home/o'brien.
std::string most_readable(const std::string& path, std::string_view here) {
    const auto is_readable = [](std::string_view name) { return !has_no_spelling(name) && !confuses_ninja(name); };
    if (is_readable(path) || !core::is_within(path, here))
        return path;
    return core::relative_to(path, here);
}

Message rebuild_warning(const std::string& path) {
    return {
        path,
        {Severity::warning,
         {},
         "depfile-name",
         concat(
             has_no_spelling(path) ? "make and ninja" : "ninja",
             " cannot read this name in a depfile, and will convert again every time; rename the file or its folder")}};
}

std::string make_word(std::string_view path) {
    std::string word;
    for (const char c : path)
        append(word, c == ' ' || c == '#' || c == ':' ? "\\" : c == '$' ? "$" : "", c);
    return word;
}

}  // namespace

Depfile depfile_of(std::span<const Result> results, std::string_view here) {
    std::string text;
    std::vector<Message> warnings;
    std::set<std::string> everything_read;
    for (const Result& result : results) {
        std::string targets;
        for (const Output& output : result.outputs)
            if (output.file.path != "-" && !has_no_spelling(output.file.path))
                append(targets, targets.empty() ? "" : " ", make_word(output.file.path));
        if (targets.empty() || result.status != Status::success)
            continue;

        append(text, targets, ':');
        for (const auto& [as_read, stamp] : result.dependencies) {
            if (stamp.kind != FileKind::file)
                continue;
            const std::string path = most_readable(as_read, here);
            if (has_no_spelling(path) || confuses_ninja(path))
                warnings.push_back(rebuild_warning(path));
            const std::string word = has_no_spelling(path) ? std::string(always_out_of_date) : make_word(path);
            append(text, " \\\n  ", word);
            if (word.find('%') == std::string::npos)  // or it would be a pattern
                everything_read.insert(word);
        }
        text += '\n';
    }
    // With an empty rule, a file that is gone means a rebuild and not an error.
    for (const std::string& word : everything_read)
        append(text, '\n', word, ":\n");
    return {std::move(text), std::move(warnings)};
}

}  // namespace levelc::cli
