#include "plugins/lemmings/art/painter.hpp"

#include <set>
#include <span>

#include "plugins/lemmings/art/overlay.hpp"
#include "plugins/lemmings/levels/steel.hpp"

namespace levelc::lemmings {
namespace {

constexpr std::size_t max_painted_pixels = 128 << 20;

/// From the back.
enum class Plane : std::uint8_t { background, behind_terrain, on_terrain, arrows, front };

Plane plane_of(const Stamp& gadget) {
    const nxlv::Piece& piece = *gadget.piece;
    if (gadget.sprite->depth == Depth::arrows)
        return Plane::arrows;
    if (gadget.sprite->depth == Depth::paint || (piece.only_on_terrain && !piece.no_overwrite))
        return Plane::on_terrain;
    if (gadget.sprite->depth == Depth::background)
        return Plane::background;
    const bool is_box = !gadget.sprite->label.empty();  // the terrain's boxes would hide it
    return piece.no_overwrite && !piece.only_on_terrain && !is_box ? Plane::behind_terrain : Plane::front;
}

/// Facing right, with its feet on the last row: hair, skin and robe.
constexpr std::string_view lemming_figure[] = {".hh.", "hhss", "hss.", ".sr.", ".sr.", ".rr.", ".rr.", "s..s", "s..s"};

}  // namespace

Painter::Painter(Loaded loaded, Context& context)
    : loaded_(std::move(loaded)), own_dialect_(loaded_.level.dialect), art_(find_art(loaded_, context)) {
    const nxlv::Level& level = loaded_.level;
    add_groups();
    for (const nxlv::Piece& piece : level.terrain)
        stamps_.push_back(make_stamp(piece, sprite_of(PieceKind::terrain, piece), PieceKind::terrain));
    for (const nxlv::Piece& piece : level.gadgets)
        stamps_.push_back(make_stamp(piece, sprite_of(PieceKind::gadget, piece), PieceKind::gadget));
}

const Sprite& Painter::sprite_of(PieceKind kind, const nxlv::Piece& piece) {
    const Sprite*& sprite = by_name_[{kind, lower(full_name(piece))}];
    if (sprite == nullptr) {
        auto loaded = art_.load(kind, piece);
        sprite = &sprites_.emplace_back(loaded ? std::move(*loaded) : box_sprite(loaded_, kind, piece));
    }
    if (!sprite->label.empty() && nxlv::places_group(piece))
        missing_.add(origin_of(piece), "missing-picture", "a terrain group is placed, but not defined before that",
                     "drawn as a box", piece.name);
    else if (!sprite->label.empty() && !art_.source.empty())
        missing_.add(origin_of(piece), "missing-picture", concat(art_.source, " lacks a piece"), "drawn as a box",
                     full_name(piece));
    return *sprite;
}

/// NeoLemmix shows a group only where a piece places it. LemmingsJS has no such piece, so there a group that
/// nothing places lies where its members say, behind the other terrain.
void Painter::add_groups() {
    nxlv::Level& level = loaded_.level;
    std::set<std::string> placed_names;
    const auto note_placed = [&](const std::vector<nxlv::Piece>& pieces) {
        for (const nxlv::Piece& piece : pieces)
            if (nxlv::places_group(piece))
                placed_names.insert(lower(piece.name));
    };
    note_placed(level.terrain);
    for (const nxlv::Group& group : level.groups)
        note_placed(group.terrain);

    std::vector<nxlv::Piece> placings;
    for (nxlv::Group& group : level.groups) {
        const bool is_loose = own_dialect_ == nxlv::Dialect::lemmingsjs && !placed_names.contains(lower(group.name));
        if (is_loose)  // it need not have a name of its own
            append(group.name, '#', placings.size() + 1);
        const Rect area = add_group(group);
        if (is_loose)
            placings.push_back({.style = std::string(nxlv::group_style),
                                .name = group.name,
                                .x = area.x,
                                .y = area.y,
                                .one_way = true,
                                .source = {.entry = {.origin = origin_of(group)}}});
    }
    level.terrain.insert(level.terrain.begin(), placings.begin(), placings.end());
}

/// A group is drawn on a canvas of its own, and cropped to what shows.
Rect Painter::add_group(const nxlv::Group& group) {
    std::vector<Stamp> members;
    Rect bounds;
    for (const nxlv::Piece& piece : group.terrain) {
        members.push_back(make_stamp(piece, sprite_of(PieceKind::terrain, piece), PieceKind::terrain));
        if (!piece.erase)
            bounds = hull_of(bounds, box_of(members.back()));
    }
    Canvas canvas = blank_canvas(bounds, origin_of(group));
    group_pixels_ += canvas.pixels.size();
    if (group_pixels_ > max_canvas_pixels)
        throw Error(origin_of(group), "limit",
                    concat("the terrain groups have more than ", max_canvas_pixels, " pixels"));
    for (const Stamp& member : members)
        paint_terrain(canvas, member, 0);

    const Rect drawn = drawn_area(canvas);
    Sprite& sprite = sprites_.emplace_back(plain_sprite(image_of(canvas, drawn)));
    sprite.steel =
        group.steel || std::ranges::any_of(members, [](const Stamp& s) { return s.sprite->steel && !s.piece->erase; });
    by_name_[{PieceKind::terrain, lower(concat(nxlv::group_style, ':', group.name))}] = &sprite;
    return drawn;
}

void Painter::spend(const Rect& area, SourcePos origin) {
    pixels_spent_ += is_empty(area) ? 0 : static_cast<std::size_t>(area.width) * area.height;
    if (pixels_spent_ > max_painted_pixels)
        throw Error(origin, "limit", concat("drawing the level takes more than ", max_painted_pixels, " pixels"));
}

void Painter::for_each_pixel(const Stamp& stamp, const Rect& area, const auto& put) {
    const auto paint = [&](const Rect& whole, const auto& color_of) {
        const Rect shown = intersection(whole, area);
        if (is_empty(shown))
            return;
        spend(shown, origin_of(*stamp.piece));
        for (int y = shown.y; y < bottom_of(shown); ++y)
            for (int x = shown.x; x < right_of(shown); ++x)
                if (const Color color = color_of(x - whole.x, y - whole.y); color.alpha > 0)
                    put(x, y, color);
    };
    if (!stamp.sprite->label.empty())
        paint(box_of(stamp), [&](int x, int y) { return box_color_at(stamp, x, y); });
    for (const Layer& layer : stamp.sprite->layers)
        paint(area_of(stamp, layer), [&](int x, int y) { return color_at(stamp, layer, x, y); });
}

void Painter::paint_terrain(Canvas& canvas, const Stamp& stamp, Index owner) {
    const nxlv::Piece& piece = *stamp.piece;
    // With both flags, NeoLemmix erases and the classic game draws behind. An eraser's box is drawn, to be seen.
    const bool erases = piece.erase && (loaded_.level.dialect == nxlv::Dialect::neolemmix || !piece.no_overwrite);
    const auto put = erases               ? (stamp.sprite->label.empty() ? erase_by : put_over)
                     : piece.no_overwrite ? put_under
                                          : put_over;
    for_each_pixel(stamp, canvas.area, [&](int x, int y, Color color) { put(canvas.at(x, y), {color, owner}); });
}

/// Tiles a sprite that is no piece of the level over `area`.
void Painter::paint_picture(Canvas& canvas, const Sprite& sprite, const Rect& area) {
    const nxlv::Piece place{.x = area.x, .y = area.y};
    for_each_pixel({&place, &sprite, PieceKind::terrain, area.width, area.height}, canvas.area,
                   [&](int x, int y, Color color) { put_over(canvas.at(x, y), {color}); });
}

void Painter::paint_lemmings(Canvas& canvas) const {
    constexpr Color hair{0, 176, 0}, skin{240, 208, 208}, robe{64, 64, 224};
    constexpr int width = 4, height = std::size(lemming_figure);
    for (const nxlv::Source& section : loaded_.level.other_sections) {
        const nxlv::Entry& lemming = section.entry;
        if (lemming.name != "LEMMING")
            continue;
        const Rect figure{nxlv::number_of(lemming, "X").value_or(0) - width / 2,
                          nxlv::number_of(lemming, "Y").value_or(0) - height, width, height};
        const bool mirrored = nxlv::find(lemming, "FLIP_HORIZONTAL") != nullptr;
        const Rect shown = intersection(figure, canvas.area);
        for (int y = shown.y; y < bottom_of(shown); ++y)
            for (int x = shown.x; x < right_of(shown); ++x)
                if (const char c = lemming_figure[y - figure.y][mirrored ? right_of(figure) - 1 - x : x - figure.x];
                    c != '.')
                    canvas.at(x, y).color = c == 'h' ? hair : c == 's' ? skin : robe;
    }
}

Canvas Painter::solid_terrain(const Rect& area, bool with_special_picture) {
    Canvas canvas = blank_canvas(area, origin_of(loaded_.level.header, "WIDTH"));
    if (const auto& special = art_.special_picture; special && with_special_picture)
        paint_picture(canvas, *special, {lvl::special_picture_x, 0, special->width, special->height});
    for (Index i = 0; i < loaded_.level.terrain.size(); ++i)
        paint_terrain(canvas, stamps_[i], i);
    for (Pixel& pixel : canvas.pixels) {
        if (pixel.color.alpha < solid_alpha)
            pixel = {};
        else
            pixel.color.alpha = 255;
    }
    return canvas;
}

Canvas Painter::draw_terrain(const Rect& area) { return solid_terrain(area, false); }

Canvas Painter::draw_level(const Rect& area) {
    const nxlv::Level& level = loaded_.level;
    const Canvas terrain = solid_terrain(area, true);
    Canvas canvas{area, std::vector<Pixel>(terrain.pixels.size(), {art_.background})};
    if (art_.backdrop)
        paint_picture(canvas, *art_.backdrop, {0, 0, level.header.width, level.header.height});

    const auto paint_gadgets = [&](Plane plane, const auto& shows_on) {
        for (std::size_t n = level.terrain.size(); n < stamps_.size(); ++n) {
            // Each piece behind the terrain goes behind the earlier ones too.
            const auto i = static_cast<Index>(
                plane == Plane::behind_terrain ? stamps_.size() - 1 - (n - level.terrain.size()) : n);
            if (plane_of(stamps_[i]) != plane)
                continue;
            for_each_pixel(stamps_[i], area, [&](int x, int y, Color color) {
                if (shows_on(terrain.at(x, y)))
                    put_over(canvas.at(x, y), {color, i});
            });
        }
    };
    const auto anything = [](const Pixel&) { return true; };
    paint_gadgets(Plane::background, anything);
    paint_gadgets(Plane::behind_terrain, anything);
    for (std::size_t i = 0; i < canvas.pixels.size(); ++i)
        if (terrain.pixels[i].color.alpha > 0)
            canvas.pixels[i] = terrain.pixels[i];
    paint_gadgets(Plane::on_terrain, [](const Pixel& ground) { return ground.color.alpha > 0; });
    paint_gadgets(Plane::arrows, [&](const Pixel& ground) {
        return ground.owner != none && stamps_[ground.owner].piece->one_way && !stamps_[ground.owner].sprite->steel;
    });
    paint_gadgets(Plane::front, anything);
    paint_lemmings(canvas);
    return canvas;
}

void Painter::draw_overlay(Canvas& canvas) {
    const nxlv::Level& level = loaded_.level;
    if (own_dialect_ == nxlv::Dialect::neolemmix) {
        const Canvas terrain = solid_terrain(canvas.area, false);
        for (std::size_t i = 0; i < canvas.pixels.size(); ++i)
            if (const Index owner = terrain.pixels[i].owner; owner != none && stamps_[owner].sprite->steel)
                mark_steel(canvas.pixels[i]);
    } else {
        for (const nxlv::Steel& steel : level.steel) {
            spend(intersection(rect_of(steel), canvas.area), origin_of(steel));
            mark_steel_area(canvas, rect_of(steel));
        }
    }
    for (const Stamp& gadget : std::span(stamps_).subspan(level.terrain.size())) {
        spend(intersection(trigger_of(gadget), canvas.area), origin_of(*gadget.piece));
        mark_trigger(canvas, gadget);
    }
}

}  // namespace levelc::lemmings
