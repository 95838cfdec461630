// Drawing a level.
#pragma once

#include <deque>
#include <map>

#include "plugins/lemmings/art/art.hpp"
#include "plugins/lemmings/art/canvas.hpp"
#include "plugins/lemmings/levels/losses.hpp"

namespace levelc::lemmings {

/// Finds the graphics and each piece's sprite. It holds pointers into itself.
class Painter {
public:
    Painter(Loaded loaded, Context& context);
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;

    const Loaded& loaded() const { return loaded_; }
    const Art& art() const { return art_; }
    /// The terrain, then the gadgets. Pixel::owner counts these.
    const std::vector<Stamp>& stamps() const { return stamps_; }
    /// The pieces that the graphics lack, if there are any graphics.
    const Losses& missing() const { return missing_; }

    /// The terrain pieces alone; every pixel is solid or transparent.
    Canvas draw_terrain(const Rect& area);
    Canvas draw_level(const Rect& area);
    /// Marks the triggers, and the steel as the level's own game has it: pieces in NeoLemmix, and otherwise areas.
    void draw_overlay(Canvas& canvas);

private:
    const Sprite& sprite_of(PieceKind kind, const nxlv::Piece& piece);
    void add_groups();
    /// Returns where its members lie.
    Rect add_group(const nxlv::Group& group);
    void paint_terrain(Canvas& canvas, const Stamp& stamp, Index owner);
    void paint_picture(Canvas& canvas, const Sprite& sprite, const Rect& area);
    void paint_lemmings(Canvas& canvas) const;
    Canvas solid_terrain(const Rect& area, bool with_special_picture);
    /// Calls `put(x, y, color)` for each pixel of the stamp within `area` that is not transparent.
    void for_each_pixel(const Stamp& stamp, const Rect& area, const auto& put);
    void spend(const Rect& area, SourcePos origin);

    Loaded loaded_;
    nxlv::Dialect own_dialect_;  // finding the art may translate the level
    Art art_;
    std::map<std::pair<PieceKind, std::string>, const Sprite*> by_name_;
    std::deque<Sprite> sprites_;
    std::vector<Stamp> stamps_;
    Losses missing_;
    std::size_t pixels_spent_ = 0, group_pixels_ = 0;
};

}  // namespace levelc::lemmings
