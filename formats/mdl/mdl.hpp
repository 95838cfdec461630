// The models of Quake (MDL), Quake 2 (MD2) and Quake 3 (MD3), in their first frame and first skin.
#pragma once

#include <levelc/context.hpp>

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace levelc::mdl {

inline constexpr std::string_view mdl_magic = "IDPO", md2_magic = "IDP2", md3_magic = "IDP3";

struct Point {
    Vec3 position{};  // in map units, with Z up and +X forward
    Vec2 uv{};        // in whole images; v grows downwards
};

/// The triangles that share a skin.
struct Part {
    std::vector<std::array<Point, 3>> triangles{};  // counter-clockwise from the front
    std::string skin{};                             // MD2 and MD3: an image or shader below the game's folder
    SourcePos origin{};
};

struct Model {
    std::vector<Part> parts{};
    ImageSize skin_size{};           // MDL only, as are the next two
    std::string_view skin_pixels{};  // places in the game's palette, within the file's bytes; empty for no skin
    bool has_holes = false;          // the palette's last colour is transparent
};

/// Each throws Error for a damaged file, and past `max_triangles`.
Model parse_mdl(std::string_view bytes, FileId file, std::size_t max_triangles);
Model parse_md2(std::string_view bytes, FileId file, std::size_t max_triangles);
Model parse_md3(std::string_view bytes, FileId file, std::size_t max_triangles);

}  // namespace levelc::mdl
