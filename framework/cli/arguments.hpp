// Command lines, with Boost.Program_options kept to one file.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace levelc::cli {

struct Flag {
    std::string_view name{};  // without its dashes
    char letter = 0;
    std::string_view value{};  // what its value is called; empty for a switch
    std::string_view help{};   // empty to keep it out of --help
    bool repeatable = false;
};

struct Arguments {
    std::vector<std::string> inputs{};
    std::map<std::string, std::vector<std::string>, std::less<>> flags{};  // by name; a switch has an empty value

    bool has(std::string_view name) const { return flags.contains(name); }
    std::vector<std::string> values(std::string_view name) const;
    /// The last; empty if the flag is absent.
    std::string value(std::string_view name) const;
};

/// Flags may stand before or after the inputs. Throws core::UsageError.
Arguments parse_arguments(const std::vector<std::string>& words, std::span<const Flag> flags);

/// A line for each flag.
std::string flag_help(std::span<const Flag> flags);

}  // namespace levelc::cli
