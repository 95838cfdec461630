#include "formats/image/image.hpp"
#include "formats/mdl/mdl.hpp"
#include "plugins/models/model_reader/builder.hpp"
#include "plugins/models/model_reader/game_skins.hpp"
#include "plugins/models/model_reader/readers.hpp"

namespace levelc::model_reader {
namespace {

constexpr std::size_t palette_size = 768;
constexpr std::uint8_t hole_color = 255;

std::optional<File> find_palette(const File& model, Context& context) {
    if (const std::string& named = context.text("textures.palette"); !named.empty())
        return context.read_file(named);
    return find_beside("gfx/palette.lmp", model, context);
}

/// Null if the model has no skin, or the game's palette is not to be had.
SharedImage paletted_skin(const mdl::Model& model, const File& file, Context& context) {
    if (model.skin_pixels.empty())
        return nullptr;
    const std::optional<File> palette = find_palette(file, context);
    if (!palette || palette->bytes.size() != palette_size) {
        context.warn({file.id}, "no-palette",
                     "the model's skin needs the game's palette of 768 bytes; put palette.lmp beside it, or name one "
                     "with --set textures.palette=FILE");
        return nullptr;
    }
    Image image = blank_image(model.skin_size);
    for (std::size_t pixel = 0; pixel < model.skin_pixels.size(); ++pixel) {
        const auto index = static_cast<std::uint8_t>(model.skin_pixels[pixel]);
        if (!model.has_holes || index != hole_color)
            std::ranges::copy(concat(palette->bytes.substr(std::size_t{3} * index, 3), '\xFF'), &image.rgba[4 * pixel]);
    }
    return std::make_shared<const Image>(std::move(image));
}

mdl::Limits limits_for(const Builder& builder) { return {max_triangles, builder.wants_clips() ? max_frame_points : 0}; }

/// A clip's frames are named alike and numbered one after the other: run1 to run6. Quake 2 counts the clips of one name
/// in hundreds, so that pain201 begins pain2.
void add_clips(mdl::Model& model, Builder& builder, Context& context) {
    std::vector<Clip> clips;
    std::string last_stem;
    std::int64_t last_number = 0;
    for (auto& [name, positions] : model.frames) {
        const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
        const std::int64_t number = parse_integer(name.substr(stem.size())).value_or(0);
        if (clips.empty() || stem != last_stem || (number != last_number + 1 && number != last_number))
            clips.push_back({concat(stem.empty() ? "frames" : stem, number >= 100 ? concat(number / 100) : ""),
                             context.number("models.frame_rate")});
        clips.back().frames.push_back(std::move(positions));
        last_stem = stem;
        last_number = number;
    }
    for (Clip& clip : clips)
        builder.add_clip(std::move(clip));
    if (model.has_more_frames && builder.wants_clips())
        builder.warn_of_dropped_frames();
}

void add_part(const mdl::Part& part, Material material, Builder& builder) {
    const Facing facing{.material = builder.add_material(std::move(material)), .smooth = true, .origin = part.origin};
    const bool moves = !builder.scene().mesh.clips.empty();
    const auto vertex = [&](const mdl::Point& point) {
        return Vertex{.position = point.position, .uv = point.uv, .point = moves ? point.place : none};
    };
    for (const auto& [a, b, c] : part.triangles)
        builder.add_triangle({vertex(a), vertex(b), vertex(c)}, facing);
}

Scene scene_with_named_skins(decltype(mdl::parse_md2) parse, const File& file, Context& context) {
    Builder builder(file, context, UpAxis::z);
    mdl::Model model = parse(file.bytes, file.id, limits_for(builder));
    add_clips(model, builder, context);
    Skins skins(context);
    for (const mdl::Part& part : model.parts) {
        const std::string name = skin_name(part.skin.empty() ? file_name_of(file.path) : part.skin);
        add_part(part, game_skin(name, part.skin, file, part.origin, skins, context), builder);
    }
    return builder.finish();
}

}  // namespace

Scene read_mdl(const File& file, Context& context) {
    Builder builder(file, context, UpAxis::z);
    mdl::Model model = mdl::parse_mdl(file.bytes, file.id, limits_for(builder));
    add_clips(model, builder, context);
    add_part(model.parts.front(),
             {.surface = surface_that_looks(model.has_holes ? Look::cutout : Look::opaque),
              .width = model.skin_size.width,
              .height = model.skin_size.height,
              .image = paletted_skin(model, file, context),
              .plain_name = true},
             builder);
    builder.scene().attachments.push_back({"prop.pitch-up"});  // Quake pitches these the other way, and so do editors
    return builder.finish();
}

Scene read_md2(const File& file, Context& context) { return scene_with_named_skins(mdl::parse_md2, file, context); }

Scene read_md3(const File& file, Context& context) { return scene_with_named_skins(mdl::parse_md3, file, context); }

}  // namespace levelc::model_reader
