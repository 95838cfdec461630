#include "plugins/lemmings/art/overlay.hpp"

namespace levelc::lemmings {
namespace {

constexpr Color steel_mark{0, 255, 255}, trigger_mark{255, 0, 255};

void tint(Pixel& pixel, Color color) {
    color.alpha = 96;
    put_over(pixel, {color, pixel.owner});
}

/// Tinted, with a solid outline.
void mark_rect(Canvas& canvas, const Rect& rect, Color color) {
    const Rect shown = intersection(rect, canvas.area);
    for (int y = shown.y; y < bottom_of(shown); ++y) {
        for (int x = shown.x; x < right_of(shown); ++x) {
            if (x == rect.x || y == rect.y || x == right_of(rect) - 1 || y == bottom_of(rect) - 1)
                canvas.at(x, y).color = color;
            else
                tint(canvas.at(x, y), color);
        }
    }
}

}  // namespace

void mark_steel(Pixel& pixel) { tint(pixel, steel_mark); }

void mark_steel_area(Canvas& canvas, const Rect& area) { mark_rect(canvas, area, steel_mark); }

void mark_trigger(Canvas& canvas, const Stamp& gadget) {
    constexpr Rect classic_hatch{24, 14};
    constexpr int arm = 2;
    if (gadget.sprite->effect != "entrance") {
        mark_rect(canvas, trigger_of(gadget), trigger_mark);
        return;
    }
    const Rect& given = gadget.sprite->trigger;
    const Rect& hatch = given == Rect() ? classic_hatch : given;
    const Rect point = placed({hatch.x, hatch.y, 1, 1}, gadget.width, gadget.height, *gadget.piece);
    mark_rect(canvas, {point.x - arm, point.y, 2 * arm + 1, 1}, trigger_mark);
    mark_rect(canvas, {point.x, point.y - arm, 1, 2 * arm + 1}, trigger_mark);
}

}  // namespace levelc::lemmings
