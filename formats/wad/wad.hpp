// Texture archives: Quake's WAD2 and Half-Life's WAD3.
#pragma once

#include <levelc/context.hpp>

#include <optional>
#include <string_view>
#include <vector>

namespace levelc::wad {

inline constexpr std::size_t palette_size = 768;  // 256 times red, green and blue

/// A texture as a WAD and a .bsp both store it: a name, a size, and four ever smaller copies.
struct MipTexture {
    std::string_view bytes{};  // of the whole file
    FileId file = 0;
    ImageSize size{};
    std::uint64_t full_offset = 0, eighth_offset = 0;  // in the file, of its largest and smallest copies
};

MipTexture mip_texture_at(std::string_view bytes, SourcePos origin);

/// Without a shared palette, it has its own, as in Half-Life. If its name starts with `{`, the last colour is clear.
Image decode(const MipTexture& texture, std::string_view name, std::optional<std::string_view> shared_palette);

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

    Image decode(std::string_view name, std::string_view shared_palette = {}) const;

private:
    struct Entry;

    Entry entry(std::size_t index) const;
    bool is_texture(const Entry& entry) const;
    MipTexture texture(std::string_view name) const;

    std::string_view bytes_;
    FileId file_;
    bool quake_ = false;
    std::size_t entry_count_ = 0, directory_offset_ = 0;
};

}  // namespace levelc::wad
