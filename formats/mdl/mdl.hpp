// The models of Quake (MDL), Quake 2 (MD2) and Quake 3 (MD3), in their first skin.
#pragma once

#include <levelc/context.hpp>

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace levelc::mdl {

inline constexpr std::string_view mdl_magic = "IDPO", md2_magic = "IDP2", md3_magic = "IDP3";

struct Point {
    Vec3 position{};  // in the first frame; in map units, with Z up and +X forward
    Vec2 uv{};        // in whole images; v grows downwards
    Index place = 0;  // in each frame
};

/// The triangles that share a skin.
struct Part {
    std::vector<std::array<Point, 3>> triangles{};  // counter-clockwise from the front
    std::string skin{};                             // MD2 and MD3: an image or shader below the game's folder
    SourcePos origin{};
};

struct Frame {
    std::string name{};
    std::vector<Vec3> positions{};
};

struct Model {
    std::vector<Part> parts{};
    std::vector<Frame> frames{};
    bool has_more_frames = false;    // than the limit let in
    ImageSize skin_size{};           // MDL only, as are the next two
    std::string_view skin_pixels{};  // places in the game's palette, within the file's bytes; empty for no skin
    bool has_holes = false;          // the palette's last colour is transparent
};

struct Limits {
    std::size_t triangles = 0;
    std::size_t frame_points = 0;  // over all frames; 0 reads none
};

/// Each throws Error for a damaged file, and past the limit of triangles.
Model parse_mdl(std::string_view bytes, FileId file, Limits limits);
Model parse_md2(std::string_view bytes, FileId file, Limits limits);
Model parse_md3(std::string_view bytes, FileId file, Limits limits);

}  // namespace levelc::mdl
