#include "framework/passes/materials/options.hpp"

namespace levelc::passes {

std::span<const Option> material_keys() {
    using enum OptionType;
    static constexpr Option keys[] = {
        {"textures.paths", path_list, "", "Folders and archives to look for images in"},
        {"textures.palette", path, "", "The palette of WAD2 and .wal images"},
        {"textures.order", text_list, "", "Textures that get the first numbers, whether used or not"},
        {"textures.fold_case", flag, "true", "Names that differ only in case are one texture"},
        {"textures.shift_by_image", flag, "true", "Move texels by multiples of the image's size, not of 1024"},
        {"textures.see_through", flag, "true", "A texture whose image has transparent pixels neither hides nor seals"},
        {"textures.game_files", flag, "true", "Use the scripts, archives and default flags of the game's folder"},
        {"textures.search", tree, "rules/search", "Where a game keeps its images, and how their files are named"},
        {"textures.color_keys", tree, "rules/color-keys",
         "By the first letter of a name: the colours that mean a hole in an image without alpha"},
        {"textures.normal_maps", text, "*_normal *_norm", "Names of a texture's normal map; * is its own name"},
        {"textures.roughness_maps", text, "*_roughness", "Likewise of its roughness, in grey"},
        {"textures.metallic_maps", text, "*_metallic *_metalness", "Likewise of where it is metal, in grey"},
        {"textures.emission_maps", text, "*_emission *_emissive", "Likewise of the light that it gives off"},
        {"textures.occlusion_maps", text, "*_occlusion *_ao", "Likewise of its ambient occlusion, in grey"},
        {.key = "surfaces",
         .type = tree,
         .help = "Rules by texture pattern: {match, drawn, hides, seals, collides, look, contents, opacity}",
         .check = [](const Value& rules) { parse_surface_rules(rules); }},
        {.key = "game.textures",
         .type = tree,
         .fallback = "rules/textures",
         .help = "What names, scripts and flags mean, before `surfaces`; a rule with no value is switched off",
         .check = [](const Value& rules) { parse_texture_rules(rules); }},
    };
    return keys;
}

MaterialOptions material_options(Context& context) {
    return {.rules = parse_surface_rules(context.option("surfaces")),
            .game_rules = parse_texture_rules(context.option("game.textures")),
            .order = context.option("textures.order").items,
            .fold_case = context.flag("textures.fold_case"),
            .shift_by_image = context.flag("textures.shift_by_image"),
            .has_paths = !context.option("textures.paths").items.empty(),
            .map_names = {.normal = context.text("textures.normal_maps"),
                          .roughness = context.text("textures.roughness_maps"),
                          .metallic = context.text("textures.metallic_maps"),
                          .emission = context.text("textures.emission_maps"),
                          .occlusion = context.text("textures.occlusion_maps")}};
}

}  // namespace levelc::passes
