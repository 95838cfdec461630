#include "plugins/lemmings/art/canvas.hpp"

#include "formats/image/image.hpp"

namespace levelc::lemmings {
namespace {

Color blended(Color top, Color bottom) {
    if (top.alpha == 255 || bottom.alpha == 0)
        return top;
    const int top_weight = top.alpha * 255, bottom_weight = bottom.alpha * (255 - top.alpha);
    const int total = top_weight + bottom_weight;
    const auto mixed = [&](int a, int b) {
        return static_cast<std::uint8_t>((a * top_weight + b * bottom_weight + total / 2) / total);
    };
    return {mixed(top.red, bottom.red), mixed(top.green, bottom.green), mixed(top.blue, bottom.blue),
            static_cast<std::uint8_t>((total + 127) / 255)};
}

Pixel stacked(const Pixel& top, const Pixel& bottom) {
    const bool top_shows = top.color.alpha >= solid_alpha || bottom.owner == none;
    return {blended(top.color, bottom.color), top_shows && top.color.alpha > 0 ? top.owner : bottom.owner};
}

}  // namespace

Canvas blank_canvas(const Rect& area, SourcePos origin) {
    const std::size_t count = is_empty(area) ? 0 : static_cast<std::size_t>(area.width) * area.height;
    if (count > max_canvas_pixels)
        throw Error(origin, "limit",
                    concat("the picture would be ", area.width, 'x', area.height, "; the limit is ", max_canvas_pixels,
                           " pixels"));
    return {area, std::vector<Pixel>(count)};
}

void put_over(Pixel& pixel, const Pixel& top) { pixel = stacked(top, pixel); }
void put_under(Pixel& pixel, const Pixel& bottom) { pixel = stacked(pixel, bottom); }

void erase_by(Pixel& pixel, const Pixel& eraser) {
    pixel.color.alpha = static_cast<std::uint8_t>(pixel.color.alpha * (255 - eraser.color.alpha) / 255);
    if (pixel.color.alpha == 0)
        pixel = {};
}

Rect drawn_area(const Canvas& canvas) {
    Rect drawn;
    for (int y = canvas.area.y; y < bottom_of(canvas.area); ++y)
        for (int x = canvas.area.x; x < right_of(canvas.area); ++x)
            if (canvas.at(x, y).color.alpha > 0)
                drawn = hull_of(drawn, {x, y, 1, 1});
    return drawn;
}

Image image_of(const Canvas& canvas, const Rect& area) {
    Image image = blank_image({static_cast<std::uint32_t>(area.width), static_cast<std::uint32_t>(area.height)});
    std::size_t next = 0;
    for (int y = area.y; y < bottom_of(area); ++y)
        for (int x = area.x; x < right_of(area); ++x)
            set_pixel(image, next++, canvas.at(x, y).color);
    return image;
}

}  // namespace levelc::lemmings
