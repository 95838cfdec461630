#include "framework/core/trust.hpp"

#include "framework/core/builtin/builtin.hpp"
#include "framework/core/paths.hpp"
#include "framework/game/rule_values.hpp"

#include <system_error>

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

const std::vector<Value>& trust_rules(std::string_view key) {
    static const Value rules = *builtin_document("rules/trust");
    return find_item(rules, key)->items;
}

bool is_in_game_subfolder(std::string_view path, const std::string& root) {
    return path.starts_with(root) && std::ranges::any_of(trust_rules("game_folders"), [&](const Value& name) {
               return starts_ignoring_case(path.substr(root.size()), name.text + '/');
           });
}

}  // namespace

void Trust::set_project(std::string_view input, std::string_view found_profile) {
    const auto real_folder_of = [&](std::string_view path) {
        return joined(system_.real_path(std::string(folder_of(path))), "");
    };
    const std::string home = system_.home_folder(), real_home = home.empty() ? "" : system_.real_path(home);
    const auto can_be_project = [&](std::string_view folder) {
        return !folder.empty() && (real_home.empty() || !is_within(real_home, folder));
    };
    const std::string own = real_folder_of(input),
                      of_profile = found_profile.empty() ? "" : real_folder_of(found_profile);
    project_ = can_be_project(of_profile)                ? of_profile
               : can_be_project(above_nearest_maps(own)) ? above_nearest_maps(own)
                                                         : std::string_view(own);
    own_roots_.insert({plain_root(input), plain_root(project_)});
    takes_subfolders_ = can_be_project(project_);

    // Neither of these is resolved: as a link, it may lead anywhere.
    if (!takes_subfolders_)
        game_roots_.push_back(own);
    else if (project_ == own && own != of_profile)
        allowed_.push_back(concat(parent_of(own), "textures"));
    if (!of_profile.empty())
        allowed_.push_back(concat(of_profile, file_name_of(found_profile)));
}

void Trust::vouch_for(const std::string& path) {
    if (path.empty())
        return;
    allow(path);
    const std::string& real = vouched_.emplace_back(allowed_.back());
    if (lower(joined(real, "")).ends_with("/textures/"))
        game_roots_.emplace_back(parent_of(real));
}

void Trust::allow(const std::string& path) {
    allowed_.push_back(system_.real_path(with_forward_slashes(path)));
    own_roots_.insert({plain_root(path), plain_root(allowed_.back())});
}

bool Trust::is_users_own(const std::string& path, const FileStamp& stamp, Naming naming) {
    const std::string real = real_path_of(path, stamp);
    const bool named =
        naming == Naming::itself ? std::ranges::count(vouched_, real) > 0 : is_within_any(real, vouched_);
    return named && !is_in_project(real);
}

std::optional<std::string> Trust::outside_place(const std::string& path, const FileStamp& stamp) {
    if (project_.empty())
        return std::nullopt;
    std::string real = real_path_of(path, stamp);
    if (is_in_project(real) || is_within_any(real, allowed_) ||
        std::ranges::any_of(game_roots_, [&](const std::string& root) { return is_in_game_subfolder(real, root); }))
        return std::nullopt;
    return real;
}

bool Trust::is_game_data(const std::string& real_path, std::uint64_t size) const {
    const auto starts_with = [&](const Value& bytes) {
        const auto is_same = [](char byte, const Value& number) {
            return parse_integer(number.text) == static_cast<std::uint8_t>(byte);
        };
        try {
            return std::ranges::equal(system_.read(real_path, 0, bytes.items.size()), bytes.items, is_same);
        } catch (const std::system_error&) {
            return true;  // reading it will fail too, and say why
        }
    };
    return std::ranges::any_of(trust_rules("game_data"), [&](const Value& kind) {
        const Value* const start = find_item(kind, "start");
        return game::matches_pattern(find_item(kind, "match")->text, file_name_of(real_path)) &&
               (start != nullptr ? starts_with(*start) : find_item(kind, "size")->text == concat(size));
    });
}

bool Trust::is_in_project(std::string_view real_path) const {
    return !project_.empty() && (takes_subfolders_ ? is_within(real_path, project_) : folder_of(real_path) == project_);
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
