#include "framework/host/messages.hpp"

#include <levelc/encoding.hpp>

namespace levelc::host {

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

}  // namespace levelc::host
