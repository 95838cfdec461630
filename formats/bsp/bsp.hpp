// Compiled levels of Quake, Half-Life, Quake 2 and Quake 3, as plain records. Every index in them has been checked,
// every number is finite, and no tree has a cycle. See docs/bsp.md.
#pragma once

#include <levelc/scene.hpp>

#include <span>
#include <string_view>

namespace levelc::bsp {

enum class Game : std::uint8_t { quake, half_life, quake2, quake3 };

/// A run of records in one of the level's arrays.
struct Range {
    Index first = 0, count = 0;
};

template <class Element>
std::span<const Element> part_of(const std::vector<Element>& all, Range range) {
    return std::span(all).subspan(range.first, range.count);
}

/// What fills a leaf of Quake's and Half-Life's trees.
enum class Filling : std::uint8_t { empty, solid, water, slime, lava, sky };

/// A node's index, or if negative a leaf.
using Link = std::int32_t;
constexpr Link link_to(Filling filling) { return -1 - static_cast<Link>(filling); }
constexpr Filling filling_of(Link leaf) { return static_cast<Filling>(-1 - leaf); }

struct Node {
    Plane plane{};
    Link front = -1, back = -1;
    SourcePos origin{};
};

/// The world, or the shape of a brush entity. One that has an `origin` key is stored relative to that point.
struct Model {
    Box bounds{};
    Range faces{};                 // in Quake 3, into Level::surfaces
    std::vector<Index> brushes{};  // in Quake 2 and 3, ascending
    /// In Quake and Half-Life: its roots in Level::nodes, and in Level::clip_nodes for the box Level::player.
    Link root = -1, clip_root = -1;
    SourcePos origin{};
};

/// In Quake 2, a name with one set of flags. In Quake 3, a shader.
struct Texture {
    std::string name{};
    std::uint32_t surface = 0, contents = 0;  // the flags of Quake 2 and 3
    bool is_embedded = false;                 // its header and pixels are at `origin`, as they would be in a WAD
    SourcePos origin{};
};

struct Mapping {
    Projection projection{};
    Index texture = 0;
    std::uint32_t flags = 0;
    double value = 0;  // Quake 2's
};

inline constexpr std::uint8_t no_style = 255;

/// A face has one lightmap for each of its styles, one after the other.
struct FaceLight {
    Index offset = none;  // into Level::light
    std::array<std::uint8_t, 4> styles{};
    double texels_apart = 16;  // of the samples, unless `own_mapping` places them
    std::optional<Projection> own_mapping{};
    ImageSize own_size{};
};

struct Face {
    Plane plane{};    // facing its front
    Range corners{};  // into Level::corners, clockwise
    Index mapping = 0;
    FaceLight light{};
    SourcePos origin{};
};

struct Side {
    Plane plane{};
    Index mapping = none;  // in Quake 3, a texture
};

struct ConvexVolume {
    Range sides{};
    std::uint32_t contents = 0;
    SourcePos origin{};
};

struct Vertex {
    Vec3 position{}, normal{};
    Vec2 repeats{}, in_lightmap{};  // both in whole images
    Color color{};
};

enum class SurfaceKind : std::uint8_t { planar = 1, patch, triangles, flare };

/// What Quake 3 draws.
struct DrawSurface {
    SurfaceKind kind = SurfaceKind::flare;
    Index texture = 0;
    Range vertices{};
    Range indices{};  // clockwise triangles, counted from the first of `vertices`
    Index lightmap = none;
    Vec3 normal{};
    Index width = 0, height = 0;  // a patch has `height` rows of `width` vertices; both are odd and at least 3
    SourcePos origin{};
};

inline constexpr std::uint32_t lightmap_page_side = 128;

/// The views are into the file.
struct Level {
    Game game = Game::quake;
    std::vector<Entity> entities{};
    std::vector<Model> models{};  // never empty; the world's is the first
    std::vector<Texture> textures{};
    std::string_view light{};  // a byte a sample in Quake, else three; in Quake 3, square pages

    // Before Quake 3.
    std::vector<Mapping> mappings{};
    std::vector<Vec3> corners{};
    std::vector<Face> faces{};

    // Quake and Half-Life.
    std::vector<Node> nodes{}, clip_nodes{};
    Box player{};                     // about its origin
    std::string_view light_colors{};  // what a .lit would hold, if the file has that itself

    // Quake 2 and 3.
    std::vector<Side> sides{};
    std::vector<ConvexVolume> brushes{};

    // Quake 3.
    std::vector<Vertex> vertices{};
    std::vector<Index> indices{};
    std::vector<DrawSurface> surfaces{};
};

/// Whether the bytes start as any game's compiled level does, even one that `read` refuses.
bool recognizes(std::string_view bytes);

/// Throws Error, with the offset, at the first fault.
Level read(std::string_view bytes, FileId file);

}  // namespace levelc::bsp
