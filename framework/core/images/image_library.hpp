// The images behind textures' names: their sizes, their pixels, and what they say about a surface.
#pragma once

#include "framework/core/images/texture_search.hpp"

#include <memory>

namespace levelc::core {

/// For one level, at four bytes each: 512 MiB that are kept, and 8 GiB that are decoded to be reduced or looked at.
inline constexpr std::uint64_t max_kept_pixels = std::uint64_t{1} << 27U, max_decoded_pixels = std::uint64_t{1} << 31U;

/// Serves one input. A file that cannot be used is a warning, and its textures count as missing.
class ImageLibrary {
public:
    /// Does not use `context` until the first lookup.
    ImageLibrary(Context& context, ImageServices services) : context_(context), files_(context, std::move(services)) {}

    /// Takes Scene::image_sources, in place of any given before.
    void set_hints(std::span<const std::string> hints);

    /// These are the Context's functions of the same meaning.
    std::optional<ImageSize> size(std::string_view name);
    std::shared_ptr<const Image> image(std::string_view name, std::uint32_t longest_side = none);
    void decode_ahead(std::span<const std::string_view> names, std::uint32_t longest_side);
    std::shared_ptr<const Image> encoded(std::string_view name);
    std::vector<TextureFacts> facts(std::span<const std::string_view> names);
    std::optional<File> game_file(std::string_view path) { return game().file(path); }
    File read_input(const ArchivedInput& input) { return files_.read_input(input); }
    Image decode(const File& file);
    std::shared_ptr<const Image> copy(const File& file);

private:
    /// What has been read of an image.
    struct Known {
        std::optional<ImageSize> size{};
        std::shared_ptr<const Image> encoded{};
        std::map<std::uint32_t, std::shared_ptr<const Image>>
            pixels{};  // by their longest side, or none for the full size
        std::optional<TextureFacts> facts{};
        bool sized = false, copied = false;  // tried, whatever came of it
    };

    /// What is done to an image once it is decoded.
    struct Finish {
        const Value* color_keys = nullptr;
        std::optional<ImageSize> size{};  // to reduce it to
    };

    GameFolders& game();
    TextureSearch& search();
    const ImageEntry* find_for_pixels(std::string_view name);
    const Value* color_keys_of(const ImageEntry& entry);
    Image decode_with(const ImageSource& source, const File& file, std::string_view member, const Finish& finish);
    Image finished(const ImageSource& source, const File& file, const Finish& finish,
                   const std::function<Image(Context&)>& decode) const;
    void decode_some(std::span<const std::string_view>& names, std::uint32_t longest_side);
    std::shared_ptr<const Image> copy_with(const ImageSource& source, const File& file, std::string_view member);
    const ImageSource& source_of(const File& file);
    std::optional<ImageSize> size_of(const ImageEntry& entry);
    std::optional<Image> decode_entry(const ImageEntry& entry, std::optional<ImageSize> size = {});
    Look look_by_pixels(const ImageEntry& entry);
    void inspect_some(std::span<const ImageEntry* const>& entries);
    void inspect(std::span<const ImageEntry* const> entries);
    TextureFacts facts_of(const ImageEntry& entry);

    Context& context_;
    SourceFiles files_;
    SearchRules rules_;
    std::vector<std::string> hints_;
    std::optional<GameFolders> game_;
    std::optional<TextureSearch> search_;
    std::unordered_map<const ImageEntry*, Known> known_;
    std::uint64_t decoded_pixels_ = 0, kept_pixels_ = 0;
};

}  // namespace levelc::core
