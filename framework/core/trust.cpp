#include "framework/core/trust.hpp"

#include "framework/core/paths.hpp"

namespace levelc::core {
namespace {

bool is_within_any(std::string_view path, const std::vector<std::string>& folders) {
    return std::ranges::any_of(folders, [&](const std::string& folder) { return is_within(path, folder); });
}

/// Empty if no folder at or above `folder`, which ends in a slash, is called `maps`.
std::string_view above_nearest_maps(std::string_view folder) {
    for (; !folder.empty(); folder = parent_of(folder))
        if (equal_ignoring_case(folder.substr(parent_of(folder).size()), "maps/"))
            return parent_of(folder);
    return {};
}

/// The same however the drive or share is spelled.
std::string plain_root(std::string_view path) { return lower(joined(root_of(with_forward_slashes(path)), "")); }

}  // namespace

void Trust::set_project(std::string_view input, std::string_view found_profile) {
    const std::string home =
        joined(system_.real_path(std::string(folder_of(found_profile.empty() ? input : found_profile))), "");
    const std::string_view game = found_profile.empty() ? above_nearest_maps(home) : home;
    project_ = game.empty() ? home : game;
    project_folders_ = {project_};
    own_roots_.insert({plain_root(input), plain_root(project_)});
    if (game.empty())  // not resolved: as a link, it may lead anywhere
        project_folders_.push_back(concat(parent_of(home), "textures"));
}

void Trust::vouch_for(const std::string& path) {
    if (path.empty())
        return;
    vouched_.push_back(system_.real_path(with_forward_slashes(path)));
    own_roots_.insert({plain_root(path), plain_root(vouched_.back())});
}

bool Trust::is_users_own(const std::string& path, const FileStamp& stamp) {
    const std::string real = real_path_of(path, stamp);
    return is_within_any(real, vouched_) && !is_within_any(real, project_folders_);
}

std::optional<std::string> Trust::outside_place(const std::string& path, const FileStamp& stamp) {
    if (project_.empty())
        return std::nullopt;
    std::string real = real_path_of(path, stamp);
    if (is_within_any(real, project_folders_) || is_within_any(real, vouched_))
        return std::nullopt;
    return real;
}

bool Trust::is_on_foreign_share(std::string_view path) const {
    return is_on_share(path) && !project_.empty() && !own_roots_.contains(plain_root(path));
}

std::string Trust::real_path_of(const std::string& path, const FileStamp& stamp) {
    if (stamp.is_link)
        return system_.real_path(path);
    const auto [folder, fresh] = real_folders_.try_emplace(std::string(folder_of(path)));
    if (fresh)
        folder->second = system_.real_path(folder->first);
    return joined(folder->second, file_name_of(path));
}

}  // namespace levelc::core
