// 3ds Max's ASCII scene export, as far as it describes textured triangles. Quake 3's tools read and write it.
#pragma once

#include <levelc/diagnostics.hpp>

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace levelc::ase {

inline constexpr std::size_t max_depth = 32;
inline constexpr std::size_t max_materials = 65'536;  // with their parts

struct Material {
    std::string name{};
    std::string bitmap{};         // the file of its diffuse map; empty for none
    std::optional<Vec3> color{};  // from 0 to 1
    bool is_part = false;         // of a material that has several
    SourcePos origin{};
};

struct Point {
    Vec3 position{};  // with Z up; the object's transform is already part of it
    Vec3 normal{};    // zero if the file gives none
    Vec2 uv{};        // v grows up the image
    Vec3 color{1, 1, 1};
};

struct Face {
    std::array<Point, 3> points{};  // counter-clockwise from the front
    Index material = none;
    bool smooth = false;  // it is in a smoothing group
    std::uint32_t line = 0;
};

struct Document {
    std::vector<Material> materials{};
    std::vector<Face> faces{};
};

/// Cameras, lights, shapes and animation are passed over. Throws Error for a damaged file, at the limits above, and
/// past `max_triangles` or three times as many entries in any of a mesh's lists.
Document parse(std::string_view bytes, FileId file, std::size_t max_triangles);

bool recognizes(std::string_view bytes);

}  // namespace levelc::ase
