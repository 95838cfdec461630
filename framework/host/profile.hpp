// The options in force for one input. See docs/profiles.md.
#pragma once

#include "framework/host/plugins.hpp"

namespace levelc::host {

inline constexpr std::string_view default_profile = "lunna";
inline constexpr std::string_view found_profile_name = "levelc.yaml";
inline constexpr std::size_t max_profile_chain = 16;

/// What the command line says about the profile.
struct ProfileRequest {
    std::string name{};                        // built in, or a file; empty to look beside and above the input
    std::vector<std::string> settings{};       // KEY=VALUE
    std::vector<std::string> texture_paths{};  // searched before the profile's
};

struct Profile {
    std::string name{};
    std::map<std::string, Value, std::less<>> values{};  // checked; a key that is absent has its default
};

/// Throws Error, or UsageError. `input` may be empty, to search from the current folder.
Profile load_profile(const ProfileRequest& request, std::string_view input, Plugins& plugins, Files& files,
                     Diagnostics& diagnostics);

/// A profile that is in memory already, trusted as little as one that was found. Throws Error.
Profile parse_profile(const File& file, Plugins& plugins, Files& files, Diagnostics& diagnostics);

/// Every option with its help, as YAML that loads again from any folder.
std::string profile_text(const Profile& profile, Plugins& plugins);

}  // namespace levelc::host
