// The folders that hold a game's data, with the archives and scripts in them. See docs/textures.md.
#pragma once

#include "framework/core/images/source_files.hpp"
#include "framework/core/images/texture_name.hpp"

#include <unordered_map>

namespace levelc::core {

inline constexpr std::size_t max_script_entries = 200'000;  // for one level

/// The level's own is the folder above the nearest `maps`, or else the one that the level is in. A folder that the
/// user names as a texture path counts too, or its parent if it is called `textures`; so does a named archive.
class GameFolders {
public:
    GameFolders(Context& context, SourceFiles& files, const SearchRules& rules);

    /// Ends in a slash, or is empty.
    const std::string& own_folder() const { return folders_.back(); }
    /// The input's own archive, and those in the folders. One that the game loads later overrides the others, so it
    /// comes first.
    const std::vector<std::string>& archives();
    /// The names in an archive, packed or not; null if there is no such archive.
    const std::vector<std::string>* members_of(const std::string& archive);

    /// The names in a folder below the level's own, such as "env/"; none for one that would climb out of it.
    std::vector<std::string> names_in(const std::string& folder);
    /// As Context::game_file.
    std::optional<File> file(std::string_view path);
    /// What the first script that has the texture says of it; null if none does.
    const TextureFacts* script_of(std::string_view texture);

private:
    std::vector<std::string> all_archives();
    std::string script_key(std::string_view texture) const;
    void read_script(const std::string& path);
    void read_scripts();

    Context& context_;
    SourceFiles& files_;
    const SearchRules& rules_;
    bool enabled_;
    std::vector<std::string> folders_, named_archives_;
    std::optional<std::vector<std::string>> archives_;
    std::map<std::string, std::vector<std::string>> unpacked_members_;
    std::optional<std::unordered_map<std::string, TextureFacts>> scripts_;
};

}  // namespace levelc::core
