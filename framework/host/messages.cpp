#include "framework/host/messages.hpp"

#include <levelc/encoding.hpp>

#include <numeric>

namespace levelc::host {
namespace {

/// Levenshtein's, ignoring case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (lower(letter) == lower(b[i - 1]) ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row.back();
}

}  // namespace

void MessageLog::report(Diagnostic diagnostic) {
    const SourcePos& at = diagnostic.origin;
    std::string identity = concat(name_of(diagnostic.severity), at.file, ':', at.line, ':', at.column, ':', at.offset,
                                  diagnostic.code, diagnostic.message);
    if (seen_.contains(identity))
        return;
    errors_ += diagnostic.severity == Severity::error ? 1 : 0;
    warnings_ += diagnostic.severity == Severity::warning ? 1 : 0;

    Group& group = groups_[{diagnostic.severity, diagnostic.code}];
    if (group.kept == max_kept_per_code) {
        ++messages_[group.last].unkept_repeats;
        return;
    }
    group = {group.kept + 1, messages_.size()};
    seen_.insert(std::move(identity));
    messages_.push_back({.diagnostic = std::move(diagnostic)});
}

std::vector<Message> MessageLog::messages(const Files& files, std::string_view fallback_file) const {
    std::vector<Message> named = messages_;
    for (Message& message : named) {
        const std::string_view path = files.path_of(message.diagnostic.origin.file);
        message.file = path.empty() ? fallback_file : path;
    }
    return named;
}

std::string_view name_of(Severity severity) {
    return severity == Severity::note ? "note" : severity == Severity::warning ? "warning" : "error";
}

std::string printable(std::string_view bytes) {
    constexpr std::string_view hex = "0123456789abcdef";
    std::string text;
    for (const char c : to_utf8(bytes)) {
        if ((is_blank(c) && c != ' ') || c == '\x7F')
            append(text, "\\x", hex[c / 16], hex[c % 16]);
        else
            text += c;
    }
    return text;
}

std::string listed(std::span<const std::string_view> words, std::string_view last_joint) {
    std::string text;
    for (std::size_t i = 0; i < words.size(); ++i)
        append(text, i == 0 ? "" : i + 1 == words.size() ? last_joint : ", ", words[i]);
    return text;
}

std::string_view nearest(std::string_view word, std::span<const std::string_view> candidates) {
    constexpr std::size_t longest_compared = 100;
    word = word.substr(0, longest_compared);
    const auto best = std::ranges::min_element(candidates, {}, [&](std::string_view candidate) {
        return std::pair(!candidate.starts_with(word), edit_distance(word, candidate));
    });
    return best == candidates.end() ? std::string_view() : *best;
}

}  // namespace levelc::host
