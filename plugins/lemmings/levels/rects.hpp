// Rectangles of pixels.
#pragma once

#include <algorithm>

#include "formats/lvl/ground.hpp"
#include "formats/nxlv/level.hpp"

namespace levelc::lemmings {

using lvl::Rect;

constexpr bool is_empty(const Rect& rect) { return rect.width <= 0 || rect.height <= 0; }
constexpr int right_of(const Rect& rect) { return rect.x + rect.width; }
constexpr int bottom_of(const Rect& rect) { return rect.y + rect.height; }
constexpr Rect rect_between(int left, int top, int right, int bottom) {
    return {left, top, right - left, bottom - top};
}

constexpr Rect intersection(const Rect& a, const Rect& b) {
    return rect_between(std::max(a.x, b.x), std::max(a.y, b.y), std::min(right_of(a), right_of(b)),
                        std::min(bottom_of(a), bottom_of(b)));
}

constexpr Rect hull_of(const Rect& a, const Rect& b) {
    if (is_empty(a) || is_empty(b))
        return is_empty(a) ? b : a;
    return rect_between(std::min(a.x, b.x), std::min(a.y, b.y), std::max(right_of(a), right_of(b)),
                        std::max(bottom_of(a), bottom_of(b)));
}

/// `step` is a power of two.
constexpr int round_down(int value, int step) { return value & -step; }
constexpr int round_up(int value, int step) { return round_down(value + step - 1, step); }

/// Where `part` of a picture of this size lies in the level, once the piece has turned, flipped and placed it.
constexpr Rect placed(Rect part, int width, int height, const nxlv::Piece& piece) {
    for (int turn = 0; turn < piece.quarter_turns; ++turn) {
        part = {height - bottom_of(part), part.x, part.height, part.width};
        std::swap(width, height);
    }
    return {piece.x + (piece.flip_horizontal ? width - right_of(part) : part.x),
            piece.y + (piece.flip_vertical ? height - bottom_of(part) : part.y), part.width, part.height};
}

}  // namespace levelc::lemmings
