// A compiled level as the fitting of zones looks at it: in map units, and in floats, which are faster.
#pragma once

#include "framework/geometry/lanes.hpp"
#include "plugins/ds/compiler/frame.hpp"

#include <levelc/diagnostics.hpp>

namespace levelc::lunx {

using Floats = std::array<float, 3>;

inline Floats to_floats(const Vec3& v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

inline Floats relative_to(const Floats& origin, const Floats& point) {
    return {point[0] - origin[0], point[1] - origin[1], point[2] - origin[2]};
}

inline float inner(const Floats& a, const Floats& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

/// The plane of a face, and the vertices that it adds to its strip.
struct Facing {
    Floats normal{};
    float distance = 0, vertices = 0;
};

/// Eight faces of an item, with each of their numbers side by side. Lanes beyond its last face face nobody.
struct FaceRows {
    using Row = std::array<float, geometry::lane_count>;

    std::array<Row, 3> normal{};
    Row distance{};
    std::array<std::array<Row, 3>, 4> corners{};  // a triangle's last is its first again
};

/// A batch of the level, or a mesh where an entity stands.
struct Item {
    enum class Kind : std::uint8_t {
        wall,         // hides what is behind it
        see_through,  // has holes, is translucent, or may move away
        sky,          // should hide what is behind it, but is never sent
        mesh,         // is drawn whatever a zone says, and has no faces here
    };
    Kind kind = Kind::wall;
    Floats min{}, max{}, centre{};
    lunx_range faces{}, face_rows{};
    Index owner = 0;  // its cell; the models and the meshes follow those
    float area = 0, cycles = 0;
    float vertices = 0;  // that a mesh is taken to store
};

/// The items of a model or a mesh, which are drawn from wherever one of these cells is seen.
struct Occupant {
    lunx_range items{};
    std::vector<Index> cells{};
};

struct Scenery {
    lunx_level level{};
    std::vector<Item> items{};  // the file's batches, and then the meshes
    std::vector<Facing> facings{};
    std::vector<FaceRows> face_rows{};  // the same faces
    std::vector<Occupant> occupants{};
    Index owners = 0;
};

/// The file must outlive the result.
Scenery scenery_of(const lunx_level& level);

/// The items that lunx.h would draw from a cell that has no zones.
std::vector<Index> items_seen_from(const Scenery& scenery, Index cell);

Vec3 in_map_units(const lunx_level& level, const lunx_vec& point);

/// What is out of reach becomes the furthest that is not.
lunx_vec from_map_units(const lunx_level& level, const Vec3& point);

}  // namespace levelc::lunx
