#include "plugins/lemmings/levels/game_files.hpp"

namespace levelc::lemmings {
namespace {

std::optional<GroundFile> read_ground_file(const std::string& folder, int number, Context& context) {
    const auto file = context.read_file(folder + ground_file_name(number));
    if (!file)
        return std::nullopt;
    return GroundFile{folder, number, lvl::parse_ground(file->bytes, file->id)};
}

}  // namespace

std::string ground_file_name(int number) { return concat("GROUND", number, "O.DAT"); }
std::string special_file_name(int number) { return concat("VGASPEC", number - 1, ".DAT"); }

std::vector<std::string> graphics_folders(Context& context) {
    std::vector<std::string> folders;
    for (const Value& path : context.option("lemmings.graphics").items) {
        if (context.list_folder(path.text).empty())
            throw Error(path.origin, "missing-file",
                        concat("lemmings.graphics names ", path.text, ", which is not a folder with files in it"));
        folders.push_back(path.text);
    }
    for (const Value& path : context.option("textures.paths").items)
        if (!context.list_folder(path.text).empty())
            folders.push_back(path.text);
    for (std::string& folder : folders)
        if (!folder.empty() && !folder.ends_with('/'))
            folder += '/';
    folders.emplace_back(folder_of(context.input().path));
    return folders;
}

Game game_of(std::string_view path, Context& context) {
    const auto named = std::ranges::find(game_names, context.text("lemmings.game"));
    if (named != game_names.end())
        return static_cast<Game>(named - game_names.begin());
    return starts_ignoring_case(file_name_of(path), "DLVEL") ? Game::ohno : Game::combined;
}

Style style_of_classic_level(const Registry& registry, int ground, Context& context) {
    if (context.text("lemmings.game") == "auto") {
        for (const std::string& folder : graphics_folders(context)) {
            if (const auto file = read_ground_file(folder, ground, context)) {
                if (const Style* style = identify(registry, file->ground))
                    return *style;
                break;
            }
        }
    }
    return style_of_ground(registry, ground, game_of(context));
}

std::optional<GroundFile> find_ground(const Registry& registry, const Style& style, const std::string& folder,
                                      Context& context) {
    std::optional<GroundFile> by_number;
    for (const std::optional<int>& number : style.grounds) {
        auto file = number ? read_ground_file(folder, *number, context) : std::nullopt;
        if (!file)
            continue;
        const Style* known = identify(registry, file->ground);
        if (known != nullptr && known->name == style.name)
            return file;
        // A style of the user's own may give new names to the pieces of a set that is built in.
        const bool is_another = known != nullptr && find_style(classic_sets(), style.name) && !style.terrain.empty();
        if (!is_another && number == style.grounds[static_cast<std::size_t>(game_of(context))])
            by_number = std::move(file);
    }
    return by_number;
}

}  // namespace levelc::lemmings
