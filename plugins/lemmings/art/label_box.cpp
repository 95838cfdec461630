// Lettering, and how a piece looks when there are no graphics for it.
#include "plugins/lemmings/art/canvas.hpp"

namespace levelc::lemmings {
namespace {

// Three pixels by five: each octal digit is a row, from the top.
constexpr std::uint16_t digit_glyphs[] = {075557, 026227, 061247, 061216, 055711,
                                          074616, 034757, 071222, 075757, 075716};
constexpr std::uint16_t letter_glyphs[] = {025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227,
                                           011152, 055655, 044447, 057755, 065555, 025552, 065644, 025563, 065655,
                                           034216, 072222, 055557, 055552, 055775, 055255, 055222, 071247};
constexpr int glyph_width = 3, glyph_height = 5, inset = 2;

std::uint16_t glyph_of(char c) {
    if (is_digit(c))
        return digit_glyphs[c - '0'];
    return lower(c) >= 'a' && lower(c) <= 'z' ? letter_glyphs[lower(c) - 'a'] : 0;
}

/// The label wraps at the box's edge, and only whole letters are drawn.
bool is_ink(std::string_view label, const Rect& box, int x, int y) {
    constexpr int step_x = glyph_width + 1, step_y = glyph_height + 1;
    const int columns = (box.width - inset - 1) / step_x, rows = (box.height - inset) / step_y;
    x -= inset;
    y -= inset;
    if (x < 0 || y < 0 || x / step_x >= columns || y / step_y >= rows || x % step_x == glyph_width ||
        y % step_y == glyph_height)
        return false;
    const std::size_t letter = static_cast<std::size_t>(y / step_y) * columns + x / step_x;
    const int bit = glyph_width * glyph_height - 1 - (y % step_y * glyph_width + x % step_x);
    return letter < label.size() && (glyph_of(label[letter]) >> bit & 1) != 0;
}

Color fill_of(const Stamp& stamp) {
    constexpr Color earth{120, 84, 48}, steel{96, 104, 120}, eraser{24, 16, 32};
    constexpr Color entrance{32, 128, 56}, exit{176, 136, 16}, other{48, 88, 176, 176};
    const Sprite& sprite = *stamp.sprite;
    if (stamp.kind == PieceKind::terrain)
        return stamp.piece->erase ? eraser : sprite.steel ? steel : earth;
    return sprite.effect == "entrance" ? entrance : sprite.effect == "exit" ? exit : other;
}

}  // namespace

int text_width(std::string_view text) { return static_cast<int>(text.size()) * (glyph_width + 1); }

void draw_text(Canvas& canvas, int x, int y, std::string_view text) {
    const Rect box{x - inset, y - inset, text_width(text) + 2 * inset, glyph_height + 2 * inset};
    const Rect shown = intersection(box, canvas.area);
    for (int row = shown.y; row < bottom_of(shown); ++row)
        for (int column = shown.x; column < right_of(shown); ++column)
            if (is_ink(text, box, column - box.x, row - box.y))
                canvas.at(column, row).color = Color();
}

Color box_color_at(const Stamp& stamp, int x, int y) {
    const Rect box = box_of(stamp);
    const Color fill = fill_of(stamp);
    const auto lighter = [](std::uint8_t channel) { return static_cast<std::uint8_t>(channel + 64); };
    if (x == 0 || y == 0 || x == box.width - 1 || y == box.height - 1)
        return {lighter(fill.red), lighter(fill.green), lighter(fill.blue)};
    return is_ink(stamp.sprite->label, box, x, y) ? Color() : fill;
}

}  // namespace levelc::lemmings
