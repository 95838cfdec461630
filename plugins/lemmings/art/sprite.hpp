// The picture of a piece, and how a level places it.
#pragma once

#include <levelc/scene.hpp>

#include "plugins/lemmings/levels/rects.hpp"
#include "plugins/lemmings/levels/registry.hpp"

namespace levelc::lemmings {

inline constexpr Color transparent{0, 0, 0, 0};

/// What stays at the edges when a picture is resized; the middle is tiled.
struct Margins {
    int left = 0, top = 0, right = 0, bottom = 0;
};

struct Layer {
    Image image{};
    int x = 0, y = 0;  // from the sprite's corner
    Margins margins{};
};

/// Where a gadget goes among the rest of the picture, whatever its flags say.
enum class Depth : std::uint8_t { by_flags, background, paint, arrows };

struct Sprite {
    int width = 0, height = 0;
    std::vector<Layer> layers{};  // from the back
    bool resizes_across = false, resizes_down = false;
    int default_width = 0, default_height = 0;  // 0 for its own
    bool steel = false;
    Depth depth = Depth::by_flags;
    std::string effect{};  // of its trigger; "entrance" too
    Rect trigger{};
    std::string label{};  // with no graphics, it is drawn as a box that says this
};

struct Stamp {
    const nxlv::Piece* piece = nullptr;
    const Sprite* sprite = nullptr;
    PieceKind kind = PieceKind::terrain;
    int width = 0, height = 0;  // resized, but not yet turned
};

Stamp make_stamp(const nxlv::Piece& piece, const Sprite& sprite, PieceKind kind);

/// Its own box in the level, which a gadget's further layers may exceed.
Rect box_of(const Stamp& stamp);
Rect area_of(const Stamp& stamp, const Layer& layer);
Rect trigger_of(const Stamp& stamp);

/// `x` and `y` count from the corner of `area_of`.
Color color_at(const Stamp& stamp, const Layer& layer, int x, int y);
/// Of a labelled box; `x` and `y` count from its corner.
Color box_color_at(const Stamp& stamp, int x, int y);

}  // namespace levelc::lemmings
