#include "plugins/models/model_reader/game_skins.hpp"

namespace levelc::model_reader {
namespace {

bool belongs_to_level(std::string_view name, Context& context) {
    const Value* const textures = find_item(context.option("textures.search"), "textures");
    if (textures != nullptr && starts_ignoring_case(name, textures->text + '/') && context.image_size(name))
        return true;
    return !context.texture_facts({&name, 1}).front().name.empty();
}

}  // namespace

std::string skin_name(std::string_view path) {
    std::string slashed(path);
    std::ranges::replace(slashed, '\\', '/');
    return concat(folder_of(slashed), stem_of(slashed));
}

Material game_skin(const std::string& name, std::string_view path, const File& model, SourcePos origin, Skins& skins,
                   Context& context) {
    Material material{.name = name, .origin = origin};
    if (belongs_to_level(name, context))
        return material;
    for (const std::string& file : {std::string(path), name + ".tga", name + ".png", name + ".jpg", name + ".pcx"})
        if (!material.image)
            material.image = skins.try_named(file, model);
    material.plain_name = material.image != nullptr;
    if (material.image && skins.look_of(material.image) == Look::cutout)
        material.surface = surface_that_looks(Look::cutout);
    else
        material.image = skins.without_alpha(material.image, origin);
    return material;
}

}  // namespace levelc::model_reader
