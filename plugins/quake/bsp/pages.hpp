// Where Quake 3's surfaces get their light: pages in the file, pages beside it, or their vertices.
#pragma once

#include "plugins/quake/bsp/source.hpp"

#include <map>

namespace levelc::bsp {

/// Quake 3 doubles the light that it loads.
inline constexpr float neutral_quake3_light = neutral_light / 2;

/// Adds each page to the lightmaps when it is first asked for, so that those of directions, which no surface names,
/// stay out.
class Pages {
public:
    Pages(const Source& source, std::vector<Lightmap>& lightmaps, Context& context)
        : source_(source), lightmaps_(lightmaps), context_(context) {}

    /// The lightmap that the surface names by its number; none, after a warning, if it is missing.
    Index numbered(const DrawSurface& surface);
    /// The lightmap that a shader's stage shows as an image, as the compiler arranges it for large pages.
    Index named(const std::string& image, SourcePos origin);

    /// Whether an image's name is such a page's.
    static bool is_page(std::string_view image);

private:
    Index from_file(const std::string& name, float neutral, SourcePos origin);
    Index add(ImageSize size, std::span<const std::uint8_t> bytes, float neutral);

    const Source& source_;
    std::vector<Lightmap>& lightmaps_;
    Context& context_;
    std::map<Index, Index> by_number_;
    std::map<std::string, Index> by_name_;
};

}  // namespace levelc::bsp
