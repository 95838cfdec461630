// Finds the image behind a texture's name. See docs/textures.md for the order of the search.
#pragma once

#include <levelc/plugin.hpp>

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace levelc::host {

/// The source for a lower-case extension such as ".png", or null. Asked at most once for each extension.
using ImageSourceFinder = std::function<const ImageSource*(std::string_view extension)>;

/// Up to `size` bytes from the start of a file; empty if there are none to be had.
using FilePeeker = std::function<std::string(const std::string& path, std::size_t size)>;

/// Serves one input. A folder is listed, and a file opened, only when a lookup gets that far.
/// A file that cannot be used is a warning, and its textures count as missing.
class ImageLibrary {
public:
    /// Does not use `context` until the first lookup.
    ImageLibrary(Context& context, ImageSourceFinder find_source, FilePeeker peek);
    ~ImageLibrary();

    /// Takes Scene::image_sources, in place of any given before.
    void set_hints(std::span<const std::string> hints);

    std::optional<ImageSize> size(std::string_view name);
    std::shared_ptr<const Image> image(std::string_view name);
    std::shared_ptr<const Image> png_or_image(std::string_view name);

private:
    struct Entry;
    struct Place;

    void plan_search();
    void open(Place& place);
    bool open_path(Place& place, const std::string& path);
    bool open_hint(Place& place);
    void add_archives_of_folders(Place& place);
    Entry* find(std::string_view name);
    Entry* best_match(std::string_view name);
    std::optional<ImageSize> size_from_header(const Entry& entry);
    const ImageSource* source_for(std::string_view path);
    bool attempt(const std::string& path, const std::function<void(const ImageSource&, const File&)>& use);
    void mention_lost_hints();

    Context& context_;
    ImageSourceFinder find_source_;
    FilePeeker peek_;
    std::vector<std::string> hints_;
    std::vector<Place> places_;  // in the order of the search; empty until the first lookup
    std::map<std::string, const ImageSource*> sources_;
    std::map<std::string, File> files_;
    std::set<std::string> said_;  // so that a fault shared by many textures is reported once
};

}  // namespace levelc::host
