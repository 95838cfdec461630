#include "framework/passes/class_rules.hpp"
#include "framework/passes/pipeline.hpp"
#include "framework/passes/surfaces.hpp"
#include "framework/scenery/scenery.hpp"

namespace levelc::passes {
namespace {

using enum OptionType;

constexpr Option declared_options[] = {
    {"textures.paths", path_list, "", "Folders and WADs to look for images in"},
    {"textures.palette", path, "", "The 768-byte palette of WAD2 images"},
    {"textures.order", text_list, "", "Textures that get the first numbers, whether used or not"},
    {"textures.fold_case", flag, "true", "Names that differ only in case are one texture"},
    {"textures.shift_by_image", flag, "true", "Move texels by multiples of the image's size, not of 1024"},

    {.key = "transform.scale",
     .type = number,
     .fallback = "1",
     .help = "Output units for each map unit",
     .min = 1e-6,
     .max = 1e6},
    {"transform.up", choice, "z", "The output's up axis", "z y"},

    {.key = "surfaces",
     .type = tree,
     .help = "Rules by texture pattern: {match, drawn, hides, seals, collides, look, contents}",
     .check = [](const Value& rules) { parse_surface_rules(rules); }},

    {"mesh.keep", choice, "drawn", "Which faces count: drawn ones, also clip and skip, or every one",
     "drawn touchable all"},
    {.key = "mesh.texel_span",
     .type = integer,
     .fallback = "4096",
     .help = "Faces are moved and split until their texels fit in this range, centred on 0",
     .min = 64,
     .max = 1 << 30},
    {.key = "mesh.grid",
     .type = number,
     .fallback = "0.0000152587890625",
     .help = "Positions are rounded to this step, in output units",
     .min = 1e-9,
     .max = 1024},

    {"optimize.hidden", flag, "true", "Remove what other brushes cover"},
    {"optimize.outside", flag, "true", "Remove what cannot be reached from the point entities"},
    {"optimize.require_seal", flag, "false", "Make a leak an error, with a .pts trail"},
    {"optimize.merge", flag, "true", "Cover each plane and texture mapping with few polygons"},
    {"optimize.run_on", flag, "true", "Let merged polygons run on inside solid brushes where that saves triangles"},
    {"optimize.cracks", flag, "true", "Mend T-junctions"},

    {"entities.definitions", path, "", "An FGD or .ent file that describes the classes"},
    {.key = "entities.classes",
     .type = tree,
     .help = "For each class name: {type, param1, param2}",
     .check = [](const Value& rules) { parse_class_rules(rules); }},
    {"entities.keep_omitted", flag, "false", "Keep the layers that the editor omits from export"},
    {"entities.fold", flag, "true", "Make groups, layers and func_detail part of the world"},
    {"entities.fields", choice, "derived", "Work out position, angle and face range, or copy `origin` and `angle`",
     "derived literal"},

    {"debug.color", choice, "none", "Colour an export's polygons by their owner", "none brush entity cell"},
    {"debug.tools", flag, "false", "Add the tool brushes to an export as an object of their own"},
    {"debug.removed", flag, "false", "Add the removed faces to an export as an object of their own"},
};

}  // namespace

std::span<const Option> options() {
    static const std::vector<Option> all = [] {
        std::vector<Option> joined(std::begin(declared_options), std::end(declared_options));
        std::ranges::copy(scenery::options(), std::back_inserter(joined));
        return joined;
    }();
    return all;
}

}  // namespace levelc::passes
