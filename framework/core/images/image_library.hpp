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

namespace levelc::core {

/// For one level: 512 MiB at four bytes each.
inline constexpr std::uint64_t max_decoded_pixels = std::uint64_t{1} << 27U;

/// What the library needs of the host beyond a Context.
struct ImageServices {
    /// The source for a lower-case extension such as ".png", or null. Asked at most once for each extension.
    std::function<const ImageSource*(std::string_view extension)> source_of;
    /// Asked only when a file is not what its extension says.
    std::function<std::vector<const ImageSource*>()> all_sources;
    /// Up to `size` bytes from the start of a file; empty if there are none to be had.
    std::function<std::string(const std::string& path, std::size_t size)> peek;
    /// As Files::on_behalf_of.
    std::function<void(const File& file, const std::function<void()>& work)> on_behalf_of =
        [](const File&, const auto& work) { work(); };
};

/// Serves one input. A folder is listed, and a file opened, only when a lookup gets that far.
/// A file that cannot be used is a warning, and its textures count as missing.
class ImageLibrary {
public:
    /// Does not use `context` until the first lookup.
    ImageLibrary(Context& context, ImageServices services);
    ~ImageLibrary();

    /// Takes Scene::image_sources, in place of any given before.
    void set_hints(std::span<const std::string> hints);

    std::optional<ImageSize> size(std::string_view name);
    std::shared_ptr<const Image> image(std::string_view name);
    std::shared_ptr<const Image> png_or_image(std::string_view name);

private:
    struct Entry;
    struct Place;

    const Value* color_keys_of(const Entry& entry);
    void plan_search();
    void open(Place& place);
    bool open_path(Place& place, const std::string& path);
    bool open_hint(Place& place);
    void add_archives_of_folders(Place& place);
    Entry* find(std::string_view name);
    Entry* best_match(std::string_view name);
    void reserve_pixels(ImageSize size, const File& file);
    std::optional<ImageSize> size_from_header(const Entry& entry);
    std::optional<ImageSize> size_if_readable(const ImageSource& source, const File& file);
    void call_source(const ImageSource& source, const File& file, const std::function<void()>& call);
    const ImageSource* source_for(std::string_view path);
    const ImageSource* source_by_content(const File& file, const ImageSource* by_extension);
    bool attempt(const std::string& path, const std::function<void(const ImageSource&, const File&)>& use);
    void mention_lost_hints();

    Context& context_;
    ImageServices services_;
    std::vector<std::string> hints_;
    std::vector<Place> places_;  // in the order of the search; empty until the first lookup
    std::map<std::string, const ImageSource*> sources_;
    std::map<std::string, File> files_;
    std::uint64_t decoded_pixels_ = 0;
    std::set<std::string> said_;  // so that a fault shared by many textures is reported once
};

}  // namespace levelc::core
