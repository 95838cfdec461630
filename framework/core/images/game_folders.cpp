#include "framework/core/images/game_folders.hpp"

#include "framework/core/paths.hpp"
#include "framework/passes/common/names.hpp"

#include <tuple>

namespace levelc::core {
namespace {

/// How many steps up from a folder the parent of the nearest `maps` is; 0 if there is no such folder.
std::size_t steps_above(std::string_view real_folder, std::string_view maps) {
    const auto names = split(real_folder, "/");
    for (std::size_t steps = 1; steps <= names.size(); ++steps)
        if (equal_ignoring_case(names[names.size() - steps], maps))
            return steps;
    return 0;
}

/// Quake and Quake 2 count up from pak0.pak, and their heirs load other names after those. Quake 3 sorts by name in
/// upper case, which puts an underscore after the letters.
auto loading_order_of(const std::string& name, const SearchRules& rules) {
    const bool is_counted = std::ranges::count(rules.counted_archives, extension_of(name)) > 0;
    const std::string_view stem = stem_of(name);
    const auto number = is_counted ? parse_integer(stem.substr(stem.find_last_not_of("0123456789") + 1)) : std::nullopt;
    std::string capitals = name;
    for (char& c : capitals)
        c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    return std::tuple(!is_counted, !number, number, capitals);
}

}  // namespace

GameFolders::GameFolders(Context& context, SourceFiles& files, const SearchRules& rules)
    : context_(context), files_(files), rules_(rules), enabled_(context.flag("textures.game_files")) {
    std::string own(folder_of(context.input().path));
    if (enabled_) {
        for (const Value& named : context.option("textures.paths").items) {
            const std::string path = with_forward_slashes(named.text), folder = joined(path, "");
            const auto names = split(path, "/");
            if (const ImageSource* source = files.source_for(path); source != nullptr && source->list_files != nullptr)
                named_archives_.push_back(path);
            else
                folders_.push_back(!names.empty() && equal_ignoring_case(names.back(), rules.textures) ? folder + "../"
                                                                                                       : folder);
        }
        for (std::size_t steps = steps_above(files.services().real_path(own), rules.maps); steps > 0; --steps)
            own += "../";
    }
    folders_.push_back(std::move(own));
}

const std::vector<std::string>& GameFolders::archives() {
    if (archives_)
        return *archives_;
    archives_.emplace();
    if (!files_.input_archive().empty())
        archives_->push_back(files_.input_archive());
    for (const std::string& folder : enabled_ ? std::span(folders_) : std::span<std::string>()) {
        std::vector<std::string> names;
        for (const auto* extensions : {&rules_.archives, &rules_.unpacked_archives})
            for (const std::string& extension : *extensions)
                std::ranges::copy(files_.services().list_ending(folder, extension), std::back_inserter(names));
        std::ranges::stable_sort(names, std::greater(),
                                 [&](const std::string& name) { return loading_order_of(name, rules_); });
        for (const std::string& name : names)
            if (folder + name != files_.input_archive())
                archives_->push_back(folder + name);
    }
    return *archives_;
}

const std::vector<std::string>* GameFolders::members_of(const std::string& archive) {
    if (std::ranges::count(rules_.unpacked_archives, extension_of(archive)) == 0)
        return files_.members_of(archive);
    const auto [members, fresh] = unpacked_members_.try_emplace(archive);
    if (fresh)
        members->second = files_.files_below(archive + '/');
    return members->second.empty() ? nullptr : &members->second;
}

std::vector<std::string> GameFolders::all_archives() {
    std::vector<std::string> all = named_archives_;
    all.insert(all.end(), archives().begin(), archives().end());
    std::erase_if(all, [&](const std::string& archive) { return members_of(archive) == nullptr; });
    return all;
}

std::vector<std::string> GameFolders::names_in(const std::string& folder) {
    const bool is_below = !folder.empty() && !is_absolute(folder) && folder.find("..") == std::string::npos;
    return enabled_ && is_below ? context_.list_folder(own_folder() + folder) : std::vector<std::string>();
}

std::optional<File> GameFolders::file(std::string_view path) {
    const std::string wanted = with_forward_slashes(path), key = folded(wanted);
    for (const std::string& folder : folders_)
        if (const auto loose = files_.read(folder + wanted))
            return loose;
    for (const std::string& archive : all_archives())
        for (const std::string& name : *members_of(archive))
            if (folded(name) == key)
                return files_.read(concat(archive, '/', name));
    return std::nullopt;
}

const TextureFacts* GameFolders::script_of(std::string_view texture) {
    if (!scripts_)
        read_scripts();
    const auto found = scripts_->empty() ? scripts_->end() : scripts_->find(script_key(texture));
    return found != scripts_->end() ? &found->second : nullptr;
}

/// A script names a texture from the game's folder, and a level from its `textures`.
std::string GameFolders::script_key(std::string_view texture) const {
    const std::string key = folded(with_forward_slashes(texture)), folder = lower(rules_.textures) + '/';
    return key.starts_with(folder) ? key.substr(folder.size()) : key;
}

void GameFolders::read_script(const std::string& path) {
    if (const ImageSource* source = files_.source_for(path); source == nullptr || source->read_script == nullptr)
        return;
    files_.attempt(path, [&](const ImageSource& source, const File& file) {
        std::vector<TextureFacts> entries = source.read_script(file, context_);
        if (entries.size() > max_script_entries - scripts_->size())
            throw Error({file.id}, "script-limit",
                        concat("with this script, the game's pass the limit of ", max_script_entries,
                               " entries; it was skipped"));
        for (TextureFacts& entry : entries) {
            entry.source = file_name_of(path);
            for (std::string& image : entry.images)
                image = script_key(image);
            const std::string key = script_key(entry.name);
            scripts_->emplace(key, std::move(entry));
        }
    });
}

void GameFolders::read_scripts() {
    scripts_.emplace();
    if (!enabled_ || rules_.scripts.empty())
        return;
    const std::string scripts = rules_.scripts + '/';
    for (const std::string& folder : folders_)
        for (const std::string& name : context_.list_folder(folder + scripts))
            read_script(concat(folder, scripts, name));
    for (const std::string& archive : all_archives())
        for (const std::string& name : *members_of(archive))
            if (equal_ignoring_case(folder_of(name), scripts))
                read_script(concat(archive, '/', name));
}

}  // namespace levelc::core
