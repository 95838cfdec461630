// A ground set as a sheet: its terrain, then its objects, in rows, each under its id and name.
#include <levelc/entity.hpp>

#include "formats/png/png.hpp"
#include "plugins/lemmings/art/art.hpp"
#include "plugins/lemmings/art/overlay.hpp"
#include "plugins/lemmings/lemmings_png/writer.hpp"

namespace levelc::lemmings {
namespace {

constexpr int sheet_width = 800, sheet_gap = 8, label_height = 9;
constexpr Color paper{40, 40, 48}, behind_piece{0, 0, 0};

struct SheetCell {
    PieceKind kind = PieceKind::terrain;
    nxlv::Piece piece{};  // placed on the sheet
    Sprite sprite{};
    std::string label{};
};

/// The number in the name is all that ties the file to its pictures.
GroundFile input_ground(Context& context) {
    const File file = context.input();
    const std::string_view name = file_name_of(file.path);
    const auto digits = split(stem_of(name), "GROUNDground");
    const auto number = digits.empty() ? std::nullopt : parse_number<std::uint16_t>(digits.front());
    if (!number || !equal_ignoring_case(name, ground_file_name(*number)))
        throw Error({.file = file.id}, "missing-file",
                    "to be drawn, a ground set must be named GROUNDxO.DAT, with its VGAGRx.DAT beside it");
    return {std::string(folder_of(file.path)), *number, lvl::parse_ground(file.bytes, file.id)};
}

std::vector<SheetCell> cells_of(const Scene& scene, const Art& art) {
    std::vector<SheetCell> cells;
    for (const Entity& entity : scene.entities) {
        const PieceKind kind = entity.class_name == "TERRAIN" ? PieceKind::terrain : PieceKind::gadget;
        const nxlv::Piece piece{.name = std::string(text_of(entity, "PIECE"))};
        if (auto sprite = entity.omitted ? std::nullopt : art.load(kind, piece))
            cells.push_back({kind, piece, std::move(*sprite), concat(piece.name, ' ', text_of(entity, "NAME"))});
    }
    return cells;
}

/// Returns the sheet's height.
int lay_out(std::vector<SheetCell>& cells) {
    int x = sheet_gap, top = sheet_gap, bottom = sheet_gap;
    PieceKind row_kind = PieceKind::terrain;
    for (SheetCell& cell : cells) {
        const int width = std::max(cell.sprite.width, text_width(cell.label)) + sheet_gap;
        if (std::exchange(row_kind, cell.kind) != cell.kind || x + width > sheet_width) {
            x = sheet_gap;
            top = bottom;
        }
        cell.piece.x = x;
        cell.piece.y = top + label_height;
        x += width;
        bottom = std::max(bottom, cell.piece.y + cell.sprite.height + sheet_gap);
    }
    return bottom;
}

void paint_cell(Canvas& canvas, const SheetCell& cell, bool with_overlay) {
    const Stamp stamp = make_stamp(cell.piece, cell.sprite, cell.kind);
    const Rect box = box_of(stamp), shown = intersection(box, canvas.area);
    for (int y = shown.y; y < bottom_of(shown); ++y) {
        for (int x = shown.x; x < right_of(shown); ++x) {
            const Color color = cell.sprite.layers.empty()
                                    ? box_color_at(stamp, x - box.x, y - box.y)
                                    : color_at(stamp, cell.sprite.layers.front(), x - box.x, y - box.y);
            Pixel& pixel = canvas.at(x, y) = {behind_piece};
            put_over(pixel, {color});
            if (with_overlay && cell.sprite.steel && color.alpha > 0)
                mark_steel(pixel);
        }
    }
    if (with_overlay)
        mark_trigger(canvas, stamp);
    draw_text(canvas, box.x, box.y - label_height + 2, cell.label);
}

}  // namespace

void write_sheet(const Scene& scene, WriteContext& context) {
    const GroundFile file = input_ground(context);
    const Registry registry = load_registry(context);
    const Style* style = identify(registry, file.ground);
    const Art art = classic_art(file, {.style = style != nullptr ? *style : Style()}, context);

    std::vector<SheetCell> cells = cells_of(scene, art);
    Canvas canvas = blank_canvas({0, 0, sheet_width, lay_out(cells)}, {.file = context.input().id});
    std::ranges::fill(canvas.pixels, Pixel{paper});
    for (const SheetCell& cell : cells)
        paint_cell(canvas, cell, context.flag("lemmings.overlay"));
    context.write(png::encode(image_of(canvas, canvas.area)));
    context.summarize(concat("a sheet of ", counted(cells.size(), "piece", "pieces")));
}

}  // namespace levelc::lemmings
