// Pixels, and the ways of putting a piece on them.
#pragma once

#include "plugins/lemmings/art/sprite.hpp"

namespace levelc::lemmings {

inline constexpr std::size_t max_canvas_pixels = 16 << 20;
inline constexpr std::uint8_t solid_alpha = 128;

struct Pixel {
    Color color = transparent;
    Index owner = none;  // the stamp that shows here
};

struct Canvas {
    Rect area{};  // of the level
    std::vector<Pixel> pixels{};

    Pixel& at(int x, int y) { return pixels[index_of(x, y)]; }
    const Pixel& at(int x, int y) const { return pixels[index_of(x, y)]; }
    std::size_t index_of(int x, int y) const {
        return static_cast<std::size_t>(y - area.y) * area.width + (x - area.x);
    }
};

/// Throws Error past the limit.
Canvas blank_canvas(const Rect& area, SourcePos origin);

void put_over(Pixel& pixel, const Pixel& top);
void put_under(Pixel& pixel, const Pixel& bottom);
void erase_by(Pixel& pixel, const Pixel& eraser);

/// One line of white capitals, five pixels high, from its top left corner.
void draw_text(Canvas& canvas, int x, int y, std::string_view text);
int text_width(std::string_view text);

/// The part of the canvas that is not transparent.
Rect drawn_area(const Canvas& canvas);
Image image_of(const Canvas& canvas, const Rect& area);

}  // namespace levelc::lemmings
