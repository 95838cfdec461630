#include "framework/host/report.hpp"

namespace levelc::host {
namespace {

/// A file that never exists stands in for one that cannot be named.
constexpr std::string_view always_out_of_date = "levelc-always";

/// No spelling of these means a file name to both make and ninja.
bool has_no_spelling(std::string_view path) {
    return path.find_first_of("\n\r\t;=|\\") != std::string_view::npos || path.ends_with(')');
}

std::string make_word(std::string_view path) {
    std::string word;
    for (const char c : path)
        append(word, c == ' ' || c == '#' || c == ':' ? "\\" : c == '$' ? "$" : "", c);
    return word;
}

}  // namespace

std::string depfile_text(std::span<const Result> results) {
    std::string text;
    std::set<std::string> everything_read;
    for (const Result& result : results) {
        std::string targets;
        for (const Output& output : result.outputs)
            if (output.path != "-" && !has_no_spelling(output.path))
                append(targets, targets.empty() ? "" : " ", make_word(output.path));
        if (targets.empty() || result.status != Status::success)
            continue;

        append(text, targets, ':');
        for (const auto& [path, stamp] : result.dependencies) {
            if (stamp.kind != os::FileKind::file)
                continue;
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
    return text;
}

}  // namespace levelc::host
