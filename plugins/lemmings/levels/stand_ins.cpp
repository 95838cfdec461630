// A classic level has one set, but every set has an entrance and an exit, and nearly all have water and arrows.
// So such a gadget of another set can be replaced by the level's own, which plays the same.
#include "plugins/lemmings/levels/translate.hpp"

namespace levelc::lemmings {
namespace {

/// Traps and fires differ too much in shape.
const PieceInfo* counterpart(const PieceInfo& foreign, const Style& style) {
    if (foreign.id == lvl::entrance_id)
        return find_piece(style, PieceKind::gadget, lvl::entrance_id);
    if (foreign.effect == Effect::none || foreign.effect == Effect::trap || foreign.effect == Effect::fire)
        return nullptr;
    const auto found = std::ranges::find(style.gadgets, foreign.effect, &PieceInfo::effect);
    return found != style.gadgets.end() ? &*found : nullptr;
}

void replace_gadget(nxlv::Piece& gadget, const PieceInfo& foreign, const PieceInfo& own, const Style& style) {
    gadget.style = style.theme;
    gadget.name = own.name;
    gadget.x += own.picture.x - foreign.picture.x;
    gadget.y += own.picture.y - foreign.picture.y;
    if (own.effect == Effect::exit) {  // an exit's trigger is at the middle of its foot; the others' go by the top left
        gadget.x += (foreign.width - own.width) / 2;
        gadget.y += foreign.height - own.height;
    }
    if (foreign.repeat != Repeat::never && gadget.width == 0)
        gadget.width = foreign.picture.width;
}

}  // namespace

void replace_foreign_gadgets(nxlv::Level& level, const Registry& registry, const Style& style, Losses& losses) {
    for (nxlv::Piece& gadget : level.gadgets) {
        if (find_piece(style, PieceKind::gadget, gadget) != nullptr)
            continue;
        const PieceInfo* foreign = find_in_any_set(registry, PieceKind::gadget, gadget);
        const PieceInfo* own = foreign != nullptr ? counterpart(*foreign, style) : nullptr;
        if (own == nullptr)
            continue;
        losses.add(origin_of(gadget), "gadget-unmapped", concat("a gadget is of another set than ", style.name),
                   concat("replaced by ", style.name, "'s own"), full_name(gadget));
        replace_gadget(gadget, *foreign, *own, style);
    }
}

}  // namespace levelc::lemmings
