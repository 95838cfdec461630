// Where the pictures of a level's pieces come from.
#pragma once

#include <functional>

#include "plugins/lemmings/art/sprite.hpp"
#include "plugins/lemmings/levels/game_files.hpp"
#include "plugins/lemmings/levels/load.hpp"

namespace levelc::lemmings {

struct Art {
    std::string source{};  // for messages; empty when there are no graphics
    std::function<std::optional<Sprite>(PieceKind, const nxlv::Piece&)> load{};
    Color background{0, 0, 0};
    std::optional<Sprite> backdrop{};         // tiled behind the level
    std::optional<Sprite> special_picture{};  // in place of terrain
};

/// For pieces by number.
Art classic_art(const GroundFile& file, const Loaded& loaded, Context& context);
/// For pieces by name. `folder` is NeoLemmix's styles folder, ending in a slash.
Art style_art(const std::string& folder, const nxlv::Header& header, Context& context);

/// The graphics of the level's own game if they are found, else the other game's, for which the level is translated.
Art find_art(Loaded& loaded, Context& context);

/// A labelled box, of the registry's size if it knows the piece.
Sprite box_sprite(const Loaded& loaded, PieceKind kind, const nxlv::Piece& piece);

/// A sprite that is this one image.
Sprite plain_sprite(Image image);

}  // namespace levelc::lemmings
