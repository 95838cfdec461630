#include "plugins/lemmings/levels/rects.hpp"
#include "plugins/lemmings/levels/translate.hpp"

namespace levelc::lemmings {
namespace {

using nxlv::Piece;

constexpr int object_grid = 8, trigger_grid = 4;
constexpr std::size_t max_repeats = 4096;  // in a level; a .lvl holds 32 objects

/// Offsets of copies `step` long that fill `length`. The last overlaps its neighbour, and lies on the grid.
std::vector<int> repeat_offsets(int length, int step, int grid, std::size_t most) {
    std::vector<int> offsets = {0};
    while (offsets.back() + step < length && offsets.size() < most)
        offsets.push_back(std::min(offsets.back() + step, round_up(length - step, grid)));
    return offsets;
}

class Numberer {
public:
    Numberer(const nxlv::Level& level, const Style& style, Unknown unknown, Losses& losses)
        : dialect_(level.dialect),
          level_height_(level.header.height),
          style_(style),
          unknown_(unknown),
          losses_(losses) {}

    void number(std::vector<Piece>& pieces, PieceKind kind) {
        for (Piece& piece : std::exchange(pieces, {})) {
            if (dialect_ == nxlv::Dialect::neolemmix && piece.erase)
                piece.no_overwrite = false;  // the eraser wins in NeoLemmix, and would lose in the classic game
            if (const PieceInfo* info = find_piece(style_, kind, piece))
                add_named(pieces, std::move(piece), *info, kind);
            else if (keep_other(piece, kind))
                pieces.push_back(std::move(piece));
        }
    }

private:
    void set_id(Piece& piece, int id) const {
        piece.style = style_.editor_name();
        piece.name = concat(id);
    }

    bool keep_other(Piece& piece, PieceKind kind) const {
        const std::string code = concat(kind_name(kind), "-unmapped");
        const bool is_foreign = !piece.style.empty() && !style_.is_called(piece.style);
        const auto id = id_of(piece, kind, dialect_);
        if (id && (!is_foreign || dialect_ == nxlv::Dialect::lemmingsjs)) {
            if (is_foreign)
                losses_.add(origin_of(piece), "mixed-sets", "a piece names another style than the level's",
                            concat("its number was taken as one of ", style_.name, "'s"), full_name(piece));
            set_id(piece, *id);
            return true;
        }
        const std::string_view remedy =
            unknown_ == Unknown::drop ? "left out" : "kept by name, which LemmingsJS does not know";
        if (nxlv::places_group(piece))
            losses_.add(origin_of(piece), code, "terrain groups have no classic form", remedy, piece.name);
        else
            losses_.add(origin_of(piece), code, concat(kind_name(kind), " is not in the classic set ", style_.name),
                        remedy, full_name(piece));
        if (id_of(piece, kind, nxlv::Dialect::lemmingsjs))
            piece.name = full_name(piece) + '?';  // or it would pass for a piece of this set
        return unknown_ == Unknown::keep;
    }

    void add_named(std::vector<Piece>& pieces, Piece piece, const PieceInfo& info, PieceKind kind) {
        if (dialect_ == nxlv::Dialect::neolemmix && (info.effect == Effect::left || info.effect == Effect::right)) {
            // NeoLemmix draws arrows on the terrain whatever their flags say; the classic game has to be told.
            piece.only_on_terrain = true;
            piece.no_overwrite = false;
        }
        if (info.repeat != Repeat::never && piece.quarter_turns % 2 == 0) {
            add_repeats(pieces, std::move(piece), info);
            return;
        }
        const auto moved_to = [&](Piece copy, const PieceInfo& what, int x, int y) {
            const Rect part{x - info.picture.x, y - info.picture.y, what.width, what.height};
            const Rect rect = placed(part, info.picture.width, info.picture.height, copy);
            set_id(copy, what.id);
            copy.x = rect.x;
            copy.y = rect.y;
            copy.width = copy.height = 0;
            return copy;
        };
        std::vector<Piece> parts;
        if (kind == PieceKind::gadget)
            for (const PieceInfo& part : style_.gadgets)
                if (part.part_of && part.part_of->id == info.id)
                    parts.push_back(moved_to(fresh_copy(piece), part, part.part_of->x, part.part_of->y));
        pieces.push_back(moved_to(std::move(piece), info, 0, 0));
        pieces.insert(pieces.end(), parts.begin(), parts.end());
    }

    void add_repeats(std::vector<Piece>& pieces, Piece piece, const PieceInfo& info) {
        const int width = piece.width > 0 ? piece.width : info.picture.width;
        const int height = piece.height > 0 ? piece.height : info.picture.height;
        const auto xs = repeat_offsets(width, info.width, object_grid, repeats_left_);
        const auto ys = repeat_offsets(info.repeat == Repeat::both_ways ? height : 0, info.picture.height, 1,
                                       repeats_left_ / xs.size());
        repeats_left_ -= std::min(repeats_left_, xs.size() * ys.size());

        const auto visible = [&](int depth) { return std::min(depth, level_height_ - piece.y); };
        if (std::abs(xs.back() + info.width - width) >= trigger_grid ||
            std::abs(visible(ys.back() + info.picture.height) - visible(height)) >= trigger_grid)
            losses_.add(origin_of(piece), "resized", "copies of the classic object do not make up a gadget's size",
                        "the nearest size was used", full_name(piece));

        set_id(piece, info.id);
        piece.width = piece.height = 0;
        const Piece further = fresh_copy(piece);
        for (const int y : ys) {
            for (const int x : xs) {
                Piece& copy = pieces.emplace_back(x == 0 && y == 0 ? piece : further);
                copy.x += x - info.picture.x;
                copy.y += y - info.picture.y;
            }
        }
    }

    /// Without the original's text, but still pointing at its line.
    static Piece fresh_copy(const Piece& piece) {
        Piece copy = piece;
        copy.source = {.entry = {.origin = origin_of(piece)}};
        copy.lemmings.reset();
        return copy;
    }

    nxlv::Dialect dialect_;
    int level_height_;
    const Style& style_;
    Unknown unknown_;
    Losses& losses_;
    std::size_t repeats_left_ = max_repeats;
};

}  // namespace

void number_pieces(nxlv::Level& level, const Style& style, Unknown unknown, Losses& losses) {
    Numberer numberer(level, style, unknown, losses);
    numberer.number(level.terrain, PieceKind::terrain);
    numberer.number(level.gadgets, PieceKind::gadget);
    if (unknown == Unknown::keep)
        for (nxlv::Group& group : level.groups)
            numberer.number(group.terrain, PieceKind::terrain);
}

}  // namespace levelc::lemmings
