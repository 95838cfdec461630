// The options in force for one input. See docs/profiles.md.
#pragma once

#include "framework/core/plugin_set.hpp"

#include <levelc/convert.hpp>

namespace levelc::core {

inline constexpr std::string_view default_profile = "lunna";
inline constexpr std::string_view found_profile_name = "levelc.yaml";
inline constexpr std::size_t max_profile_chain = 16;

struct Profile {
    std::string name{};
    std::map<std::string, Value, std::less<>> values{};  // checked; a key that is absent has its default
};

/// Also tells `files` what the project is, and which paths are the user's word. Throws Error, or UsageError.
/// `input` may be empty, to search from the current folder.
Profile load_profile(const ProfileRequest& request, std::string_view input, PluginSet& plugins, Files& files,
                     Diagnostics& diagnostics);

/// A profile that is in memory already, trusted as little as one that was found. Throws Error.
Profile parse_profile(const File& file, PluginSet& plugins, Files& files, Diagnostics& diagnostics);

/// Every option with its help, as YAML that loads again from any folder.
std::string profile_text(const Profile& profile, PluginSet& plugins, const FileSystem& system);

}  // namespace levelc::core
