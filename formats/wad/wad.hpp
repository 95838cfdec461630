// Texture archives: Quake's WAD2 and Half-Life's WAD3.
#pragma once

#include <levelc/context.hpp>

#include <optional>
#include <string_view>
#include <vector>

namespace levelc::wad {

inline constexpr std::size_t palette_size = 768;  // 256 times red, green and blue

/// A view of a file, which must outlive it. Only the header is checked until more is asked for.
class Archive {
public:
    explicit Archive(std::string_view bytes, FileId file = 0);

    /// In the order of the directory.
    std::vector<std::string_view> texture_names() const;

    ImageSize size(std::string_view name) const;

    /// Whether its textures rely on a palette that is not their own, as in WAD2.
    bool shares_palette() const { return quake_; }
    /// The shared palette, if the archive holds one.
    std::optional<std::string_view> palette() const;

    /// In a texture whose name starts with `{`, the last colour is transparent.
    Image decode(std::string_view name, std::string_view shared_palette = {}) const;

private:
    struct Entry;
    struct Texture;

    Entry entry(std::size_t index) const;
    bool is_texture(const Entry& entry) const;
    Texture texture(std::string_view name) const;

    std::string_view bytes_;
    FileId file_;
    bool quake_ = false;
    std::size_t entry_count_ = 0, directory_offset_ = 0;
};

}  // namespace levelc::wad
