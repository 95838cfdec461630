#include "plugins/lemmings/lemmings_png/writer.hpp"

#include "formats/png/png.hpp"
#include "plugins/lemmings/art/painter.hpp"
#include "plugins/lemmings/levels/scene.hpp"

namespace levelc::lemmings {
namespace {

void note_boxes(const Loaded& loaded, Context& context) {
    const nxlv::Header& header = loaded.level.header;
    std::string places;
    for (const std::string& folder : graphics_folders(context))
        append(places, places.empty() ? "" : " or ", folder.empty() ? "./" : folder);
    context.warn(
        origin_of(header), "no-graphics",
        concat("no graphics of the style ", excerpt(header.theme.empty() ? loaded.style.name : header.theme), " in ",
               places, "; pieces are drawn as boxes", context.flag("lemmings.overlay") ? ", without triggers," : "",
               " until lemmings.graphics names a folder with its GROUNDxO.DAT",
               header.special_picture > 0 ? " and " + special_file_name(header.special_picture) : "",
               ", or NeoLemmix's styles"));
}

}  // namespace

void write_picture(const Scene& scene, WriteContext& context) {
    if (scene.kind == ground_kind) {
        write_sheet(scene, context);
        return;
    }
    Painter painter(load_level(scene, context), context);
    const nxlv::Header& header = painter.loaded().level.header;
    const Rect area{0, 0, header.width, header.height};
    if (is_empty(area))
        throw Error(origin_of(header, "WIDTH"), "no-size", "the level needs a WIDTH and a HEIGHT above 0 to be drawn");
    painter.missing().report(context, "missing");
    if (painter.art().source.empty())
        note_boxes(painter.loaded(), context);

    const bool terrain_only = context.text("lemmings.draw") == "terrain";
    Canvas canvas = terrain_only ? painter.draw_terrain(area) : painter.draw_level(area);
    if (context.flag("lemmings.overlay"))
        painter.draw_overlay(canvas);
    context.write(png::encode(image_of(canvas, area)));
    context.summarize(concat(area.width, 'x', area.height, " pixels from ",
                             painter.art().source.empty() ? "boxes" : painter.art().source));
}

}  // namespace levelc::lemmings
