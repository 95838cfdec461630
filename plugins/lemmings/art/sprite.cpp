#include "plugins/lemmings/art/sprite.hpp"

#include "formats/image/image.hpp"

namespace levelc::lemmings {
namespace {

/// Which of the picture's `source` pixels shows at `position` of `length`.
int sliced(int position, int length, int source, int first_margin, int last_margin) {
    if (length == source)
        return position;
    const int middle = source - first_margin - last_margin;
    if (middle <= 0 || first_margin < 0 || last_margin < 0)
        return position % source;
    // Where there is no room for both margins, they share it.
    const int margins = first_margin + last_margin;
    const int first = length >= margins ? first_margin : length * first_margin / margins;
    if (position < first)
        return position;
    if (position >= length - last_margin)
        return source - (length - position);
    return first_margin + (position - first_margin) % middle;
}

/// A part of the sprite grows with it.
Rect stretched(const Stamp& stamp, Rect part) {
    part.width += stamp.width - stamp.sprite->width;
    part.height += stamp.height - stamp.sprite->height;
    return part;
}

Rect rect_of_layer(const Stamp& stamp, const Layer& layer) {
    return stretched(stamp,
                     {layer.x, layer.y, static_cast<int>(layer.image.width), static_cast<int>(layer.image.height)});
}

}  // namespace

Stamp make_stamp(const nxlv::Piece& piece, const Sprite& sprite, PieceKind kind) {
    const bool on_its_side = piece.quarter_turns % 2 != 0;
    const auto length = [](bool resizes, int wanted, int usual, int own) {
        return !resizes ? own : wanted > 0 ? wanted : usual > 0 ? usual : own;
    };
    return {
        &piece, &sprite, kind,
        length(sprite.resizes_across, on_its_side ? piece.height : piece.width, sprite.default_width, sprite.width),
        length(sprite.resizes_down, on_its_side ? piece.width : piece.height, sprite.default_height, sprite.height)};
}

Rect box_of(const Stamp& stamp) {
    return placed({0, 0, stamp.width, stamp.height}, stamp.width, stamp.height, *stamp.piece);
}

Rect area_of(const Stamp& stamp, const Layer& layer) {
    return placed(rect_of_layer(stamp, layer), stamp.width, stamp.height, *stamp.piece);
}

Rect trigger_of(const Stamp& stamp) {
    return placed(stretched(stamp, stamp.sprite->trigger), stamp.width, stamp.height, *stamp.piece);
}

Color color_at(const Stamp& stamp, const Layer& layer, int x, int y) {
    const nxlv::Piece& piece = *stamp.piece;
    const Rect rect = rect_of_layer(stamp, layer);
    const bool on_its_side = piece.quarter_turns % 2 != 0;
    const int width = on_its_side ? rect.height : rect.width, height = on_its_side ? rect.width : rect.height;
    const auto source_width = static_cast<int>(layer.image.width), source_height = static_cast<int>(layer.image.height);

    // Tiling starts at the top left of the turned and flipped picture, so its margins must be turned too.
    const Margins& m = layer.margins;
    const Rect middle = rect_between(m.left, m.top, source_width - m.right, source_height - m.bottom);
    const Rect turned = placed(middle, source_width, source_height, piece);
    int across = on_its_side ? source_height : source_width, down = on_its_side ? source_width : source_height;
    x = sliced(x, width, across, turned.x - piece.x, across - (right_of(turned) - piece.x));
    y = sliced(y, height, down, turned.y - piece.y, down - (bottom_of(turned) - piece.y));

    if (piece.flip_horizontal)
        x = across - 1 - x;
    if (piece.flip_vertical)
        y = down - 1 - y;
    for (int turn = 0; turn < piece.quarter_turns; ++turn) {
        x = std::exchange(y, across - 1 - x);
        std::swap(across, down);
    }
    return pixel_at(layer.image, static_cast<std::size_t>(y) * layer.image.width + x);
}

}  // namespace levelc::lemmings
