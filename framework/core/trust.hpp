// Whose word a path is. The request and a profile that it names are the user's word. A level, a profile that was only
// found, and links beside them may have been downloaded, so what they bring in from elsewhere is named or refused.
#pragma once

#include <levelc/file_system.hpp>

#include <optional>
#include <set>
#include <string_view>

namespace levelc::core {

class Trust {
public:
    explicit Trust(const FileSystem& system) : system_(system) {}

    /// The project is the folder of the found profile, if there is one; else the folder above the nearest `maps`;
    /// else the input's own, with the `textures` beside it. Until this is called, every file counts as inside.
    void set_project(std::string_view input, std::string_view found_profile);
    const std::string& project() const { return project_; }

    /// A file or folder that the user named.
    void vouch_for(const std::string& path);

    /// Whether the user named this file and it is not part of the project. Such a file speaks for the user.
    bool is_users_own(const std::string& path, const FileStamp& stamp);

    /// Where the file really is, if that is outside the project and the user did not name it.
    std::optional<std::string> outside_place(const std::string& path, const FileStamp& stamp);

    /// Whether the path is on a network share that neither the project nor anything that the user named is on.
    /// Merely asking for such a file makes Windows log on to that server in the user's name.
    bool is_on_foreign_share(std::string_view path) const;

private:
    std::string real_path_of(const std::string& path, const FileStamp& stamp);

    const FileSystem& system_;
    std::string project_;
    std::vector<std::string> project_folders_, vouched_;  // real paths
    std::set<std::string> own_roots_;                     // their drives and shares, both as named and as resolved
    std::map<std::string, std::string, std::less<>> real_folders_;  // resolving takes a system call for each name
};

}  // namespace levelc::core
