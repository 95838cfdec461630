#include "plugins/models/obj/writer.hpp"

#include "plugins/models/model/names.hpp"
#include "plugins/models/model/pool.hpp"

#include <levelc/model.hpp>
#include <levelc/png.hpp>

namespace levelc::obj {
namespace {

using model::file_word_for;
using model::Model;
using model::UniqueWords;
using model::word_for;

/// To six decimals, which tells apart the steps of a .lun's fixed point. Adding zero turns -0 into 0.
double rounded(double value) { return std::round(value * 1e6) / 1e6 + 0.0; }
double fraction(std::uint8_t channel) { return rounded(channel / 255.0); }

/// The statements of one kind (`v`, `vt` or `vn`). Within an object, each is written once.
template <std::size_t Count>
class Statements {
public:
    Statements(std::string_view keyword, std::size_t capacity, std::size_t& written)
        : keyword_(keyword), pool_(capacity), before_(written), written_(written) {}

    /// The number by which a face refers to these values.
    std::size_t add(std::string& text, std::array<double, Count> values) {
        std::ranges::transform(values, values.begin(), rounded);
        const std::size_t number = before_ + pool_.add(values) + 1;
        if (number > written_) {
            text += keyword_;
            for (const double value : values)
                append(text, ' ', value);
            text += '\n';
            ++written_;
        }
        return number;
    }

private:
    std::string_view keyword_;
    model::Pool<std::array<double, Count>> pool_;
    std::size_t before_;
    std::size_t& written_;
};

struct Totals {
    std::size_t positions = 0, uvs = 0, normals = 0;
};

struct Style {
    std::vector<std::string> paint_names;
    UpAxis up;  // y leaves the Scene's axes alone
};

void append_object(std::string& text, const Model& model, const model::Object& object, const Style& style,
                   Totals& totals) {
    std::size_t capacity = 0;
    for (const model::Batch& batch : object.batches)
        capacity += batch.corner_count;
    Statements<3> positions("v", capacity, totals.positions), normals("vn", capacity, totals.normals);
    Statements<6> colored_positions("v", model.colored ? capacity : 0, totals.positions);
    Statements<2> uvs("vt", capacity, totals.uvs);
    const auto add_vertex = [&](const model::Vertex& vertex) {
        const Vec3 p = model::with_y_up(vertex.position, style.up), n = model::with_y_up(vertex.normal, style.up);
        const auto [red, green, blue, alpha] = vertex.color;
        const std::size_t position =
            model.colored ? colored_positions.add(text, {p.x, p.y, p.z, red / 255.0, green / 255.0, blue / 255.0})
                          : positions.add(text, {p.x, p.y, p.z});
        const std::size_t uv = uvs.add(text, {vertex.uv.x, 1 - vertex.uv.y});
        return concat(position, '/', uv, '/', normals.add(text, {n.x, n.y, n.z}));
    };

    std::string faces;
    std::size_t corner = 0;
    for (const model::Batch& batch : object.batches) {
        append(faces, "usemtl ", style.paint_names[batch.paint], '\n');
        model::for_each_corner(model, batch, add_vertex, [&](const std::string& numbers) {
            if (corner % 3 == 0)
                faces += "f ";
            append(faces, numbers, ++corner % 3 == 0 ? '\n' : ' ');
        });
    }
    text += faces;
}

/// Paths relative to the output.
struct ImageFiles {
    std::string color{};
    std::string mask{};  // empty if no paint uses the image's alpha
};

/// Most programs take a `map_d` image's brightness for the opacity, and Blender takes its alpha, so a mask has both.
Image mask_of(const Image& image) {
    Image mask{.width = image.width, .height = image.height, .rgba = image.rgba};
    for (auto pixel = mask.rgba.begin(); pixel != mask.rgba.end(); pixel += 4)
        std::fill_n(pixel, 3, pixel[3]);
    return mask;
}

std::vector<ImageFiles> write_images(const Model& model, const std::string& stem, WriteContext& context) {
    UniqueWords words;
    const auto write_image = [&](const std::string& word, std::string_view extension, std::string bytes) {
        std::string path = concat(stem, "_textures/", words.claim(word), extension);
        context.write_side_file(path, std::move(bytes));
        return path;
    };
    std::vector<ImageFiles> files;
    files.reserve(model.textures.size());
    for (const model::Texture& texture : model.textures)
        files.push_back(
            {write_image(file_word_for(texture.name), file_extension_of(*texture.image), file_of(*texture.image))});
    for (const model::Paint& paint : model.paints) {
        if (paint.texture == none || !paint.uses_alpha || !files[paint.texture].mask.empty())
            continue;
        const model::Texture& texture = model.textures[paint.texture];
        files[paint.texture].mask = write_image(file_word_for(texture.name) + "_mask", ".png",
                                                png::encode(mask_of(*with_pixels(texture.image, context))));
    }
    return files;
}

std::string material_library(const Model& model, std::span<const std::string> names,
                             std::span<const ImageFiles> images) {
    std::string text = "# Written by levelc\n";
    for (std::size_t i = 0; i < model.paints.size(); ++i) {
        const model::Paint& paint = model.paints[i];
        append(text, "\nnewmtl ", names[i], "\nKd ", fraction(paint.color.red), ' ', fraction(paint.color.green), ' ',
               fraction(paint.color.blue), "\nKs 0 0 0\nd ", fraction(paint.color.alpha), "\nillum 1\n");
        if (paint.texture == none)
            continue;
        const auto& [color, mask] = images[paint.texture];
        append(text, "map_Kd ", color, '\n');
        if (paint.uses_alpha && !mask.empty())
            append(text, "map_d ", mask, '\n');
    }
    return text;
}

}  // namespace

void write(const Scene& scene, WriteContext& context) {
    const Model model = model::model_of(scene, context, {.shared_images = true});
    Style style{{}, context.flag("obj.y_up") ? scene.up : UpAxis::y};
    UniqueWords paint_words;
    for (const model::Paint& paint : model.paints)
        style.paint_names.push_back(paint_words.claim(word_for(paint.name)));

    std::string text = "# Written by levelc\n";
    if (context.output_path() == "-") {
        context.note({}, "no-side-files",
                     "an OBJ on standard output has no .mtl and no images; name a file to get them");
    } else {
        const std::string stem = file_word_for(stem_of(context.output_path()));
        const std::vector<ImageFiles> images = write_images(model, stem, context);
        context.write_side_file(stem + ".mtl", material_library(model, style.paint_names, images));
        append(text, "mtllib ", stem, ".mtl\n");
    }

    UniqueWords object_words;
    Totals totals;
    for (const model::Object& object : model.objects) {
        append(text, "o ", object_words.claim(word_for(object.name)), '\n');
        append_object(text, model, object, style, totals);
    }
    context.write(std::move(text));
}

}  // namespace levelc::obj
