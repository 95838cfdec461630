// Finds the file behind a texture's name. See docs/textures.md for the order of the search.
#pragma once

#include "framework/core/images/game_folders.hpp"

#include <span>

#include <unordered_map>
#include <unordered_set>

namespace levelc::core {

/// An image that the search has come across.
struct ImageEntry {
    TextureName name;
    std::string path;
    std::string member{};  // within an archive of images
    bool unfiled = false;  // no folder says what set it belongs to, so it can stand for a name in any folder
};

/// Whether a search opens the archives of images that can tell nothing but sizes and pixels.
enum class Reach : std::uint8_t { everywhere, where_facts_are };

/// A folder is listed, and an archive opened, only when a lookup gets that far.
class TextureSearch {
public:
    /// `hints` are Scene::image_sources.
    TextureSearch(Context& context, SourceFiles& files, GameFolders& game, const SearchRules& rules,
                  std::span<const std::string> hints);

    /// Null if there is none. The entry lasts as long as the search.
    const ImageEntry* find(std::string_view name, Reach reach = Reach::everywhere);

    /// The files beside this one that differ only in their extension.
    std::vector<const ImageEntry*> twins_of(const ImageEntry& entry);

    /// For an image that is missing: says if it is there in a format that no plugin reads, and which of the level's
    /// own sources were sought in vain.
    void explain_absence(std::string_view name);

private:
    using Entries = std::unordered_map<std::string, std::vector<ImageEntry>>;

    struct Place {
        enum class Kind : std::uint8_t { named, hinted, beside_input, game_archives, archives_in_folders };

        Kind kind;
        std::string path{};
        SourcePos origin{};
        bool guessed = false;  // it is the hint before it, with an extension added
        bool opened = false, lost = false;
        Entries entries{};                 // by the last dotted word of TextureName::base
        std::vector<std::string> files{};  // of a folder; never a name from an archive
    };

    bool enter(Place& place, Reach reach);
    void add(Place& place, ImageEntry entry);
    void add_files(Place& place, const std::string& root, std::span<const std::string> files, bool unfiled_at_top);
    bool open_path(Place& place, const std::string& path);
    bool open_hint(Place& place);
    void add_archives_of_folders(Place& place, bool of_images);
    std::span<const ImageEntry> namesakes(const Place& place, std::string_view base) const;
    void mention_lost_hints();
    bool is_readable(const ImageEntry& entry);
    const ImageEntry* find_file(std::string_view name, Reach reach);
    const ImageEntry* find_in_game_folder(const TextureName& wanted);
    const ImageEntry* best_by_path(const TextureName& wanted, Reach reach);
    const ImageEntry* best_by_words(const TextureName& wanted, Reach reach);

    Context& context_;
    SourceFiles& files_;
    GameFolders& game_;
    const SearchRules& rules_;
    std::vector<Place> places_;  // in the order of the search
    std::map<std::string, Place> game_subfolders_;
    std::unordered_set<std::string> readable_;  // so that the disk is asked once; reading a file judges it again
};

}  // namespace levelc::core
