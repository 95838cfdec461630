#include "framework/core/outsiders.hpp"

namespace levelc::core {
namespace {

using PathsByFolder = std::map<std::string_view, std::vector<std::string_view>>;

PathsByFolder by_folder(const std::set<std::string>& paths) {
    PathsByFolder folders;
    for (const std::string& path : paths)
        folders[folder_of(path)].push_back(path);
    return folders;
}

std::string paths_in_words(std::string_view folder, std::span<const std::string_view> paths) {
    constexpr std::size_t most_names = 8;
    if (paths.size() > most_names)
        return concat(paths.size(), " files in \"", folder, '"');
    std::string names;
    for (const std::string_view path : paths)
        append(names, names.empty() ? "\"" : ", \"", path, '"');
    return names;
}

/// People will paste it, and whoever made the level may have chosen the name.
std::string shell_word(std::string_view path) {
    const auto is_plain = [](char c) {
        return is_digit(c) || (lower(c) >= 'a' && lower(c) <= 'z') ||
               std::string_view("/:._-+").find(c) != std::string_view::npos;
    };
    if (std::ranges::all_of(path, is_plain))
        return std::string(path);
    if (path.find_first_of("\"$`\\!%") == std::string_view::npos)
        return concat('"', path, '"');
    std::string word = "'";
    for (const char c : path)
        word += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return word + '\'';
}

}  // namespace

void report_outsiders(Files& files, bool confine, Diagnostics& diagnostics) {
    const std::string project = concat("its project, \"", files.trust().project(), '"');
    std::string names;
    for (const auto& [folder, paths] : by_folder(files.brought_in()))
        append(names, names.empty() ? "" : ", ", paths_in_words(folder, paths));
    if (!names.empty())
        diagnostics.note(
            {}, "outside-archive",
            concat("the level brings in ", names, " from outside ", project, "; --confine would refuse that"));

    for (const auto& [folder, paths] : by_folder(files.refused())) {
        const std::string word = shell_word(folder == root_of(folder) ? folder : folder.substr(0, folder.size() - 1));
        diagnostics.report(
            {confine ? Severity::error : Severity::warning,
             {},
             "outside-project",
             concat("the level asks for ", paths_in_words(folder, paths), " from outside ", project,
                    ", which was not read; if you trust the level, add --allow ", word,
                    " or put this line into your Makefile or your shell's profile: export LEVELC_ALLOW=", word)});
    }
}

}  // namespace levelc::core
