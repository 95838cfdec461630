// Whose word a path is. The request and a profile that it names are the user's word. A level, a model, a profile that
// was only found, and links beside them may have been downloaded, so they read nothing private from elsewhere.
#pragma once

#include <levelc/file_system.hpp>

#include <optional>
#include <set>
#include <string_view>

namespace levelc::core {

/// How closely the user must have named a file for it to speak for them.
enum class Naming : std::uint8_t { itself, or_its_folder };

class Trust {
public:
    explicit Trust(const FileSystem& system) : system_(system) {}

    /// The project is the folder of the found profile; else the one above the nearest `maps`; else the input's own,
    /// with the `textures` beside it. The home folder and those above it are passed over. If the input itself lies
    /// directly in one of them, the project is the files there and a game's subfolders.
    /// Until this is called, every file counts as inside.
    void set_project(std::string_view input, std::string_view found_profile);
    const std::string& project() const { return project_; }

    /// A file or folder that the user named. A folder of textures stands for the rest of its game too.
    void vouch_for(const std::string& path);
    /// A file or folder that may be read, but whose files have no say over what else is.
    void allow(const std::string& path);

    /// Whether the user named this file and it is not part of the project. Such a file speaks for the user.
    bool is_users_own(const std::string& path, const FileStamp& stamp, Naming naming);

    /// Where the file really is, if that is outside the project and the user did not name it.
    std::optional<std::string> outside_place(const std::string& path, const FileStamp& stamp);

    /// Whether the file is an archive or a palette of a game, which holds nothing private.
    bool is_game_data(const std::string& real_path, std::uint64_t size) const;

    /// Whether the path is on a network share that neither the project nor anything that the user named is on.
    /// Merely asking for such a file makes Windows log on to that server in the user's name.
    bool is_on_foreign_share(std::string_view path) const;

private:
    bool is_in_project(std::string_view real_path) const;
    std::string real_path_of(const std::string& path, const FileStamp& stamp);

    const FileSystem& system_;
    std::string project_;
    bool takes_subfolders_ = true;
    // These are all real paths.
    std::vector<std::string> game_roots_;  // of which only a game's subfolders count
    std::vector<std::string> vouched_, allowed_;
    std::set<std::string> own_roots_;  // the drives and shares, both as named and as resolved
    std::map<std::string, std::string, std::less<>> real_folders_;  // resolving takes a system call for each name
};

}  // namespace levelc::core
