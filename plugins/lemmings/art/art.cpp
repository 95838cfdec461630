#include "plugins/lemmings/art/art.hpp"

#include "formats/lvl/level.hpp"
#include "plugins/lemmings/levels/special_pictures.hpp"
#include "plugins/lemmings/levels/translate.hpp"

namespace levelc::lemmings {
namespace {

/// Whether the folder has one of the styles that the level draws on, or NeoLemmix's default style.
bool has_styles(const std::string& folder, const Loaded& loaded, Context& context) {
    const std::vector<std::string> names = context.list_folder(folder.empty() ? "." : folder);
    const auto has = [&](std::string_view style) {
        const auto is_it = [&](const std::string& name) { return equal_ignoring_case(name, style); };
        const auto found = std::ranges::find_if(names, is_it);
        if (found == names.end())
            return false;
        return std::ranges::any_of(context.list_folder(folder + *found), [](const std::string& name) {
            return equal_ignoring_case(name, "terrain") || equal_ignoring_case(name, "objects");
        });
    };
    const nxlv::Level& level = loaded.level;
    return has("default") || has(level.header.theme) || has(loaded.style.theme) ||
           (!level.terrain.empty() && has(level.terrain.front().style));
}

/// The folder itself or its `styles`; from a level's folder, also the `styles` of the installation that it is in.
std::optional<std::string> find_styles(std::string folder, int steps_up, const Loaded& loaded, Context& context) {
    if (has_styles(folder, loaded, context))
        return folder;
    for (int step = 0; step <= steps_up; ++step, folder += "../")
        if (has_styles(folder + "styles/", loaded, context))
            return folder + "styles/";
    return std::nullopt;
}

/// A classic level's special picture, where there is no VGASPECx.DAT: NeoLemmix's piece, or else a box.
void add_special_picture(Art& art, const nxlv::Header& header, Context& context) {
    constexpr int width = 960;
    if (header.special_picture <= 0)
        return;
    const SpecialPicture* known = find_special_picture(header.special_picture);
    if (auto sprite = known != nullptr ? art.load(PieceKind::terrain, piece_of(*known)) : std::nullopt) {
        sprite->layers.front().x = known->x - lvl::special_picture_x;
        art.special_picture = std::move(sprite);
        return;
    }
    const std::string name = special_file_name(header.special_picture);
    art.special_picture = Sprite{.width = width, .height = lvl::world_height, .label = name};
    if (!art.source.empty())
        context.warn(origin_of(header), "missing-picture",
                     concat(art.source, " lacks the special picture ", name, "; drawn as a box"));
}

Art find_piece_art(Loaded& loaded, Context& context) {
    constexpr int deepest_level = 4;  // levels/pack/rank/group/
    nxlv::Level& level = loaded.level;
    Losses unreported;  // a piece that does not translate has no picture, which is reported
    const std::vector<std::string> folders = graphics_folders(context);
    for (const std::string& folder : folders) {
        const bool is_neolemmix = level.dialect == nxlv::Dialect::neolemmix;
        const auto styles = find_styles(folder, &folder == &folders.back() ? deepest_level : 0, loaded, context);
        const auto ground =
            styles && is_neolemmix ? std::nullopt : find_ground(loaded.registry, loaded.style, folder, context);
        if (ground) {
            number_pieces(level, loaded.style, Unknown::keep, unreported);
            level.dialect = nxlv::Dialect::lemmingsjs;
            return classic_art(*ground, loaded, context);
        }
        if (styles && !is_neolemmix) {
            name_pieces(level, loaded.style, unreported);
            level.dialect = nxlv::Dialect::neolemmix;
            level.header.theme = loaded.style.theme;
        }
        if (styles)
            return style_art(*styles, level.header, context);
    }
    return {.load = [](PieceKind, const nxlv::Piece&) { return std::nullopt; }};
}

}  // namespace

Art find_art(Loaded& loaded, Context& context) {
    Art art = find_piece_art(loaded, context);
    if (!art.special_picture)
        add_special_picture(art, loaded.level.header, context);
    return art;
}

Sprite box_sprite(const Loaded& loaded, PieceKind kind, const nxlv::Piece& piece) {
    constexpr int usual_size = 32;
    const auto id = id_of(piece, kind, loaded.level.dialect);
    const PieceInfo* info = id ? find_piece(loaded.style, kind, *id) : find_piece(loaded.style, kind, piece);
    if (info == nullptr && !id)
        info = find_in_any_set(loaded.registry, kind, piece);

    Sprite sprite{.width = usual_size, .height = usual_size, .label = info != nullptr ? info->name : piece.name};
    if (sprite.label.empty())
        sprite.label = "unnamed";
    sprite.resizes_across = sprite.resizes_down = info == nullptr || info->repeat != Repeat::never;
    if (info != nullptr && info->width > 0) {
        sprite.width = id ? info->width : info->picture.width;
        sprite.height = id ? info->height : info->picture.height;
    }
    sprite.steel = info != nullptr && info->steel;
    if (kind == PieceKind::terrain)
        return sprite;
    if (info != nullptr ? info->id == lvl::entrance_id
                        : starts_ignoring_case(piece.name, "window") || starts_ignoring_case(piece.name, "entrance"))
        sprite.effect = "entrance";
    else if (info != nullptr && info->effect != Effect::none)
        sprite.effect = lvl::effect_name(info->effect);
    else if (info == nullptr && starts_ignoring_case(piece.name, "exit"))
        sprite.effect = "exit";
    return sprite;
}

Sprite plain_sprite(Image image) {
    Sprite sprite{.width = static_cast<int>(image.width), .height = static_cast<int>(image.height)};
    sprite.layers.push_back({std::move(image)});
    return sprite;
}

}  // namespace levelc::lemmings
