#include <set>

#include "plugins/lemmings/levels/rects.hpp"
#include "plugins/lemmings/levels/translate.hpp"

namespace levelc::lemmings {
namespace {

using nxlv::Piece;

std::optional<int> classic_id(const Piece& piece, PieceKind kind) {
    return id_of(piece, kind, nxlv::Dialect::lemmingsjs);
}

void give_name(Piece& piece, PieceKind kind, const Style& style, Losses& losses) {
    const auto id = classic_id(piece, kind);
    const PieceInfo* info = id ? find_piece(style, kind, *id) : find_piece(style, kind, piece);
    if (piece.no_overwrite)
        piece.erase = false;  // the classic game ignores it, and NeoLemmix would not
    // Classic arrows act on all terrain but steel.
    piece.one_way = piece.one_way || (kind == PieceKind::terrain && !piece.erase && (info == nullptr || !info->steel));

    if (info == nullptr) {
        if (id) {
            piece.style = style.theme;
            piece.name = numbered_name(kind, *id);
        }
        if (piece.style.empty() || style.is_called(piece.style))
            losses.add(origin_of(piece), concat(kind_name(kind), "-unmapped"),
                       concat(kind_name(kind), " has no name in the style ", style.name),
                       "written as NeoLemmix will not find it; is lemmings.game right?", piece.name);
        return;
    }
    if (id) {
        const Rect shown = info->repeat != Repeat::never
                               ? Rect{info->picture.x, info->picture.y, info->width, info->height}
                               : info->picture;
        const Rect rect = placed(shown, info->width, info->height, piece);
        piece.x = rect.x;
        piece.y = rect.y;
    }
    if (id && info->repeat != Repeat::never && piece.quarter_turns % 2 == 0) {
        piece.width = info->width;
        piece.height = info->repeat == Repeat::both_ways ? info->picture.height : 0;
    }
    piece.style = info->style.empty() ? style.theme : info->style;
    piece.name = info->name;
}

/// NeoLemmix draws them with the gadget that they belong to.
void remove_parts(std::vector<Piece>& gadgets, const Style& style, Losses& losses) {
    constexpr int reach = 16;  // designers place them by eye
    std::set<std::pair<int, int>> ids_and_xs;
    for (const Piece& gadget : gadgets)
        if (const auto id = classic_id(gadget, PieceKind::gadget))
            ids_and_xs.emplace(*id, gadget.x);

    std::erase_if(gadgets, [&](const Piece& gadget) {
        const auto id = classic_id(gadget, PieceKind::gadget);
        const PieceInfo* info = id ? find_piece(style, PieceKind::gadget, *id) : nullptr;
        if (info == nullptr || !info->part_of)
            return false;
        const int whole = info->part_of->id, x = gadget.x - info->part_of->x;
        if (ids_and_xs.lower_bound({whole, x - reach}) == ids_and_xs.upper_bound({whole, x + reach}))
            losses.add(origin_of(gadget), "lone-part", "NeoLemmix has this decoration only as part of another gadget",
                       "left out", info->name);
        return true;
    });
}

}  // namespace

void name_pieces(nxlv::Level& level, const Style& style, Losses& losses) {
    remove_parts(level.gadgets, style, losses);
    for (Piece& piece : level.gadgets)
        give_name(piece, PieceKind::gadget, style, losses);
    for (Piece& piece : level.terrain)
        give_name(piece, PieceKind::terrain, style, losses);
    for (nxlv::Group& group : level.groups)
        for (Piece& piece : group.terrain)
            give_name(piece, PieceKind::terrain, style, losses);
}

}  // namespace levelc::lemmings
