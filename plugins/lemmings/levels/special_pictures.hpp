// Four levels of the DOS game have a painting, VGASPECx.DAT, in place of terrain. To NeoLemmix each is a terrain piece.
#pragma once

#include "plugins/lemmings/levels/losses.hpp"
#include "plugins/lemmings/levels/registry.hpp"

namespace levelc::lemmings {

inline constexpr std::string_view special_style = "special";

struct SpecialPicture {
    struct Place {
        int x, y;
    };

    int number;             // n for VGASPEC(n-1).DAT
    std::string_view name;  // of NeoLemmix's piece, which is trimmed at the sides
    int x;                  // of that piece in the classic world
    Place entrance, exit;   // in the DOS level
};

const SpecialPicture* find_special_picture(int number);
/// The picture that a piece is, pixel for pixel.
const SpecialPicture* find_special_picture(const nxlv::Piece& piece);
/// NeoLemmix's piece, where the classic game shows the picture.
nxlv::Piece piece_of(const SpecialPicture& picture);

/// Makes a NeoLemmix level's painting its header's special picture, and moves the level to where the game shows that.
void lower_special_picture(nxlv::Level& level, const Style& style, Losses& losses);

}  // namespace levelc::lemmings
