#include "plugins/quake/hammer/game.hpp"

#include <levelc/entity.hpp>

namespace levelc::hammer {

std::string_view game_of(const Document& document) {
    const auto textures = [&](auto fits) {
        return static_cast<std::size_t>(std::ranges::count_if(document.materials, fits, &Material::name));
    };
    const auto has_key = [&](std::string_view key) {
        return std::ranges::any_of(document.objects,
                                   [&](const Object& object) { return find_property(object.entity, key) != nullptr; });
    };
    if (document.editor == Editor::source_hammer)
        return titles::source;
    if (textures([](std::string_view name) { return starts_ignoring_case(name, "common/"); }) > 0 ||
        std::ranges::any_of(document.solids, [](const Solid& solid) { return !solid.patches.empty(); }))
        return titles::quake3;
    // A texture of a WAD has no folder.
    if (2 * textures([](std::string_view name) { return name.find('/') != std::string_view::npos; }) >
        document.materials.size())
        return titles::quake2;
    if (has_key("_light") || has_key("MaxRange"))
        return titles::half_life;
    if (document.editor == Editor::worldcraft || has_key("worldtype") || has_key("light") ||
        textures([](std::string_view name) { return name.starts_with('*'); }) > 0)
        return titles::quake;
    return titles::half_life;
}

}  // namespace levelc::hammer
