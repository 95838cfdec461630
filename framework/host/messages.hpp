// Diagnostics on their way to the user.
#pragma once

#include "framework/host/files.hpp"
#include "framework/wording.hpp"

#include <set>
#include <span>

namespace levelc::host {

/// A mistake on the command line, as opposed to one in a file.
struct UsageError : Error {
    using Error::Error;
};

/// A diagnostic with its file named, so that it can outlive the conversion.
struct Message {
    std::string file{};  // empty when it concerns none
    Diagnostic diagnostic{};
    std::size_t unkept_repeats = 0;  // later messages of its code that were only counted
};

/// Collects a conversion's diagnostics, each once, in bounded memory.
class MessageLog final : public Diagnostics {
public:
    static constexpr std::size_t max_kept_per_code = 1000;

    void report(Diagnostic diagnostic) override;

    std::size_t errors() const { return errors_; }
    std::size_t warnings() const { return warnings_; }
    /// A message with no file of its own gets `fallback_file`.
    std::vector<Message> messages(const Files& files, std::string_view fallback_file) const;

private:
    struct Group {
        std::size_t kept = 0, last = 0;
    };

    std::vector<Message> messages_;
    std::map<std::pair<Severity, std::string>, Group> groups_;
    std::set<std::string> seen_;  // several outputs run the same passes
    std::size_t errors_ = 0, warnings_ = 0;
};

std::string_view name_of(Severity severity);
/// A user's bytes as one line of UTF-8 that cannot steer a terminal.
std::string printable(std::string_view bytes);

}  // namespace levelc::host
