#include "framework/core/images/texture_search.hpp"

#include "framework/core/paths.hpp"
#include "framework/passes/common/names.hpp"

#include <tuple>

namespace levelc::core {
namespace {

/// "brick" of "castle.walls.brick", so that all the ways to file that name come under one key.
std::string last_word(std::string_view base) { return std::string(base.substr(base.rfind('.') + 1)); }

/// How many of `wanted` occur in `offered`, in their order.
std::size_t words_in_order(std::span<const std::string_view> wanted, std::span<const std::string_view> offered) {
    std::size_t count = 0;
    auto rest = offered.begin();
    for (const std::string_view word : wanted) {
        if (const auto found = std::find(rest, offered.end(), word); found != offered.end()) {
            rest = found + 1;
            ++count;
        }
    }
    return count;
}

}  // namespace

TextureSearch::TextureSearch(Context& context, SourceFiles& files, GameFolders& game, const SearchRules& rules,
                             std::span<const std::string> hints)
    : context_(context), files_(files), game_(game), rules_(rules) {
    using enum Place::Kind;
    for (const Value& path : context.option("textures.paths").items)
        places_.push_back({named, with_forward_slashes(path.text), path.origin});
    for (const std::string& hint : hints) {
        const std::string path = with_forward_slashes(trimmed(hint));
        if (path.empty())
            continue;
        places_.push_back({hinted, path});
        if (extension_of(path).empty() && !path.ends_with('/'))
            for (const std::string& extension : rules.listed_archives)
                places_.push_back({.kind = hinted, .path = path + extension, .guessed = true});
    }
    const std::string home(folder_of(context.input().path));
    places_.push_back({beside_input, home + rules.textures});
    places_.push_back({beside_input, concat(home, "../", rules.textures)});
    if (game.own_folder().size() > concat(home, "../").size())
        places_.push_back({beside_input, game.own_folder() + rules.textures});
    places_.push_back({game_archives});
    places_.push_back({archives_in_folders});
}

const ImageEntry* TextureSearch::find(std::string_view name, Reach reach) {
    if (const TextureFacts* script = game_.script_of(name))
        for (const std::string& image : script->images)
            if (const ImageEntry* entry = find_file(image, reach))
                return entry;
    if (const ImageEntry* entry = find_file(name, reach))
        return entry;
    // A liquid that came from another game wears a prefix that its image never had.
    const bool is_prefixed = std::ranges::any_of(rules_.prefixes, [&](const auto& prefix) {
        return name.size() > prefix.second.size() && name.starts_with(prefix.second);
    });
    return is_prefixed ? find_file(name.substr(1), reach) : nullptr;
}

const ImageEntry* TextureSearch::find_file(std::string_view name, Reach reach) {
    const TextureName wanted = parse_texture_name(name, rules_);
    if (const ImageEntry* entry = best_by_path(wanted, reach))
        return entry;
    if (is_single_image(files_.source_for(name)))  // it was named as a file
        return best_by_path(parse_texture_name(name.substr(0, name.size() - extension_of(name).size()), rules_), reach);
    if (const ImageEntry* entry = find_in_game_folder(wanted))
        return entry;
    return name.find_first_of("./") != std::string_view::npos ? best_by_words(wanted, reach) : nullptr;
}

/// Sky boxes and what scripts name lie outside `textures`. The rest of a game is too large to list unasked.
const ImageEntry* TextureSearch::find_in_game_folder(const TextureName& wanted) {
    const auto [listed, fresh] = game_subfolders_.try_emplace(wanted.folder, Place{Place::Kind::beside_input});
    Place& place = listed->second;
    if (fresh)
        add_files(place, game_.own_folder() + wanted.folder, game_.names_in(wanted.folder), false);
    for (const ImageEntry& entry : namesakes(place, wanted.base))
        if (entry.name.base == wanted.base && is_readable(entry))
            return &entry;
    return nullptr;
}

std::vector<const ImageEntry*> TextureSearch::twins_of(const ImageEntry& entry) {
    std::vector<const ImageEntry*> twins;
    for (const Place& place : places_)
        for (const ImageEntry& other : namesakes(place, entry.name.base))
            if (&other != &entry && other.name == entry.name && other.member.empty() &&
                (!entry.member.empty() || extension_of(other.path) != extension_of(entry.path)) && is_readable(other))
                twins.push_back(&other);
    return twins;
}

/// An earlier place wins, unless a later one has more of the name's folders.
const ImageEntry* TextureSearch::best_by_path(const TextureName& wanted, Reach reach) {
    const ImageEntry* best = nullptr;
    std::tuple<std::size_t, const Place*, Mismatch> best_rank;
    for (Place& place : places_) {
        if (best != nullptr && std::get<0>(best_rank) == 0)
            break;
        if (!enter(place, reach))
            continue;
        for (const ImageEntry& entry : namesakes(place, wanted.base)) {
            if (entry.name.base != wanted.base)
                continue;
            const Mismatch mismatch = mismatch_of(wanted, entry.name);
            const decltype(best_rank) rank(mismatch.wanted_folders, &place, mismatch);
            if ((mismatch.wanted_folders == 0 || entry.unfiled) && (best == nullptr || rank < best_rank) &&
                is_readable(entry)) {
                best = &entry;
                best_rank = rank;
            }
        }
    }
    return best;
}

/// Exporters file "Package.Group.Name" in many ways: Package/Name, Package/Texture/Name, Group.Name and so on. The
/// path with the package wins, then the one with most of the other words. A name with folders in place of dots needs
/// its first one, or "castle/wall" would find "dungeon/wall".
const ImageEntry* TextureSearch::best_by_words(const TextureName& wanted, Reach reach) {
    const std::string whole = wanted.folder + wanted.base;
    const std::vector<std::string_view> words = dotted_words(whole);
    const bool is_dotted = whole.find('.') != std::string::npos;
    const ImageEntry* best = nullptr;
    std::pair<bool, std::size_t> best_rank;
    for (Place& place : places_) {
        if (words.size() < 2 || !enter(place, reach))
            continue;
        for (const ImageEntry& entry : namesakes(place, wanted.base)) {
            const std::string path = entry.name.folder + entry.name.base;
            const std::vector<std::string_view> offered = dotted_words(path);
            const bool has_first = std::ranges::count(offered, words.front()) > 0;
            const std::pair rank(has_first, words_in_order(words, offered));
            const bool is_near = is_dotted || (has_first && words.size() > 2 && words.front() != rules_.textures);
            if (is_near && (best == nullptr || rank > best_rank) && is_readable(entry)) {
                best = &entry;
                best_rank = rank;
            }
        }
    }
    return best;
}

std::span<const ImageEntry> TextureSearch::namesakes(const Place& place, std::string_view base) const {
    const auto found = place.entries.find(last_word(base));
    return found != place.entries.end() ? std::span(found->second) : std::span<const ImageEntry>();
}

bool TextureSearch::is_readable(const ImageEntry& entry) {
    if (!entry.member.empty() || readable_.contains(entry.path))
        return true;
    return is_single_image(files_.source_for(entry.path)) && !files_.is_refused(entry.path) &&
           readable_.insert(entry.path).second;
}

/// Opens the place, unless that is beyond the search's reach.
bool TextureSearch::enter(Place& place, Reach reach) {
    using enum Place::Kind;
    if (reach == Reach::where_facts_are) {
        const ImageSource* const source = files_.source_for(place.path);
        if (place.kind == archives_in_folders ||
            (place.kind == hinted && source != nullptr && source->list != nullptr && source->facts == nullptr))
            return false;
    }
    if (std::exchange(place.opened, true))
        return true;
    if (place.kind == game_archives) {
        for (const std::string& archive : game_.archives())
            open_path(place, archive);
        add_archives_of_folders(place, false);
    } else if (place.kind == archives_in_folders) {
        add_archives_of_folders(place, true);
    } else {
        place.lost = place.kind == hinted ? !open_hint(place) : !open_path(place, place.path);
    }
    if (place.lost && place.kind == named && files_.is_news(place.path))
        context_.warn(
            place.origin, "no-texture-path",
            concat(excerpt(place.path), " is neither a folder of images nor a texture archive; it was skipped"));
    return true;
}

void TextureSearch::add(Place& place, ImageEntry entry) {
    std::vector<ImageEntry>& others = place.entries[last_word(entry.name.base)];
    others.push_back(std::move(entry));
}

void TextureSearch::add_files(Place& place, const std::string& root, std::span<const std::string> files,
                              bool unfiled_at_top) {
    for (const std::string& file : files) {
        // The folder's own name counts, so that "castle/wall" is at home in "textures/castle".
        add(place, {.name = parse_texture_name(concat(root, folder_of(file), stem_of(file)), rules_),
                    .path = root + file,
                    .unfiled = unfiled_at_top && folder_of(file).empty()});
    }
}

/// Whether anything is there.
bool TextureSearch::open_path(Place& place, const std::string& path) {
    const std::string root = path.ends_with('/') ? path : path + '/';
    if (const std::vector<std::string>* members = game_.members_of(path)) {
        add_files(place, root, *members, true);
        return true;
    }
    if (const auto files = files_.files_below(root); !files.empty()) {
        add_files(place, root, files, place.kind != Place::Kind::hinted);
        for (const std::string& file : files)
            place.files.push_back(root + file);
        return true;
    }
    return files_.attempt(path, [&](const ImageSource& source, const File& file) {
        if (source.list == nullptr)
            return add(place, {.name = parse_texture_name(stem_of(path), rules_), .path = path, .unfiled = true});
        for (const std::string& member : source.list(file, context_))
            add(place, {.name = parse_texture_name(member, rules_),
                        .path = path,
                        .member = member,
                        .unfiled = folder_of(member).empty()});
    });
}

/// Hints often come from another computer, so in the end only the file's name counts.
bool TextureSearch::open_hint(Place& place) {
    const std::string_view home = folder_of(context_.input().path), name = file_name_of(place.path);
    const bool absolute = is_absolute(place.path);
    std::vector<std::string> guesses = {absolute ? place.path : concat(home, place.path)};
    if (!absolute)  // from the game's folder, with the map in maps/ or below
        guesses.insert(guesses.end(), {concat(home, "../", place.path), game_.own_folder() + place.path});
    if (!extension_of(name).empty()) {
        guesses.insert(guesses.end(),
                       {concat(home, name), concat(game_.own_folder(), name), concat(home, "../", name)});
        const std::string key = folded(name);
        for (const Place& earlier : places_)
            for (const std::string& file : earlier.files)
                if (folded(file_name_of(file)) == key)
                    guesses.push_back(file);
    }
    return std::ranges::any_of(guesses, [&](const std::string& guess) { return open_path(place, guess); });
}

/// Of images, or else of files.
void TextureSearch::add_archives_of_folders(Place& place, bool of_images) {
    for (const Place& earlier : std::span(places_.data(), &place)) {
        for (const std::string& file : earlier.files) {
            const ImageSource* const source = files_.source_for(file);
            const bool is_usual = std::ranges::count(rules_.archives, extension_of(file)) > 0;
            if (source != nullptr && (of_images ? source->list != nullptr : is_usual))
                open_path(place, file);
        }
    }
}

void TextureSearch::explain_absence(std::string_view name) {
    const TextureName wanted = parse_texture_name(name, rules_);
    for (const Place& place : places_)
        for (const ImageEntry& entry : namesakes(place, wanted.base))
            if (entry.name.base == wanted.base && mismatch_of(wanted, entry.name).wanted_folders == 0 &&
                files_.source_for(entry.path) == nullptr && files_.is_news(entry.path))
                context_.note(
                    {.file = context_.input().id}, "unknown-image-format",
                    concat(excerpt(file_name_of(entry.path)), " is of no format that levelc reads; save it as PNG"));
    mention_lost_hints();
}

void TextureSearch::mention_lost_hints() {
    std::string names;
    for (auto place = places_.begin(); place != places_.end(); ++place) {
        const auto guesses_end = std::find_if_not(place + 1, places_.end(), std::mem_fn(&Place::guessed));
        if (place->kind == Place::Kind::hinted && !place->guessed &&
            std::all_of(place, guesses_end, std::mem_fn(&Place::lost)))
            append(names, names.empty() ? "" : ", ",
                   excerpt(extension_of(place->path).empty() ? place->path : file_name_of(place->path)));
    }
    if (!names.empty() && files_.is_news(names))
        context_.note({.file = context_.input().id}, "texture-source-not-found",
                      concat("could not find ", names, ", which the level names; give their folder with --textures"));
}

}  // namespace levelc::core
