#include "framework/passes/materials/options.hpp"

namespace levelc::passes {

std::span<const Option> material_keys() {
    using enum OptionType;
    static constexpr Option keys[] = {
        {"textures.paths", path_list, "", "Folders and WADs to look for images in"},
        {"textures.palette", path, "", "The 768-byte palette of WAD2 images"},
        {"textures.order", text_list, "", "Textures that get the first numbers, whether used or not"},
        {"textures.fold_case", flag, "true", "Names that differ only in case are one texture"},
        {"textures.shift_by_image", flag, "true", "Move texels by multiples of the image's size, not of 1024"},
        {"textures.color_keys", tree, "rules/color-keys",
         "By the first letter of a name: the colours that mean a hole in an image without alpha"},
        {.key = "surfaces",
         .type = tree,
         .help = "Rules by texture pattern: {match, drawn, hides, seals, collides, look, contents}",
         .check = [](const Value& rules) { parse_surface_rules(rules); }},
    };
    return keys;
}

MaterialOptions material_options(Context& context) {
    return {.rules = parse_surface_rules(context.option("surfaces")),
            .order = context.option("textures.order").items,
            .fold_case = context.flag("textures.fold_case"),
            .shift_by_image = context.flag("textures.shift_by_image"),
            .has_paths = !context.option("textures.paths").items.empty()};
}

}  // namespace levelc::passes
