// Diagnostics on their way to the user.
#pragma once

#include "framework/core/files.hpp"
#include "framework/game/wording.hpp"

#include <set>
#include <span>

namespace levelc::core {

/// A mistake on the command line, as opposed to one in a file.
struct UsageError : Error {
    using Error::Error;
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
/// "cellar.map:41:3", or only as much of that as is known.
std::string place_of(const Message& message);

/// UTF-8 with each character that a terminal would obey, or that reorders the text round it, spelled as JSON and
/// YAML do: \u009b. ASCII stays as it is.
std::string without_steering(std::string_view utf8);
/// A user's bytes as one line of UTF-8 that cannot steer a terminal.
std::string printable(std::string_view bytes);

}  // namespace levelc::core
