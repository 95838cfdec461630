#include "plugins/lemmings_png/writer.hpp"

#include "formats/png/png.hpp"
#include "plugins/lemmings_art/painter.hpp"

namespace levelc::lemmings {

void write_picture(const Scene& scene, WriteContext& context) {
    Painter painter(load_level(scene, context), context);
    const nxlv::Header& header = painter.loaded().level.header;
    const Rect area{0, 0, header.width, header.height};
    if (is_empty(area))
        throw Error(origin_of(header, "WIDTH"), "no-size", "the level needs a WIDTH and a HEIGHT above 0 to be drawn");
    painter.missing().report(context, "missing");
    if (painter.art().source.empty())
        context.note(origin_of(header), "no-graphics",
                     "no graphics for this level were found; pieces are drawn as boxes until lemmings.graphics names "
                     "the game's folder");

    const bool terrain_only = context.text("lemmings.draw") == "terrain";
    const Image image = image_of(terrain_only ? painter.draw_terrain(area) : painter.draw_level(area), area);
    context.write(png::encode(image));
    context.summarize(concat(area.width, 'x', area.height, " pixels from ",
                             painter.art().source.empty() ? "boxes" : painter.art().source));
}

}  // namespace levelc::lemmings
