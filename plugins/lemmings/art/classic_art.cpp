// Sprites from GROUNDxO.DAT, VGAGRx.DAT and VGASPECx.DAT.
#include "formats/lvl/level.hpp"
#include "plugins/lemmings/art/art.hpp"
#include "plugins/lemmings/levels/losses.hpp"
#include "plugins/lemmings/levels/special_pictures.hpp"

namespace levelc::lemmings {
namespace {

std::optional<Sprite> read_special_picture(const std::string& folder, int number, Context& context) {
    const auto file = context.read_file(folder + special_file_name(number));
    if (!file)
        return std::nullopt;
    return plain_sprite(lvl::special_image(lvl::unpack(file->bytes, file->id).front()));
}

struct ClassicSprites {
    lvl::Ground ground;
    std::vector<lvl::Section> graphics;
    Style style;
    std::string folder;
    Context* context;

    std::optional<Sprite> operator()(PieceKind kind, const nxlv::Piece& piece) const {
        if (const SpecialPicture* picture = find_special_picture(piece)) {
            auto sprite = read_special_picture(folder, picture->number, *context);
            if (sprite)
                sprite->layers.front().x = lvl::special_picture_x - picture->x;
            return sprite;
        }
        const bool is_terrain = kind == PieceKind::terrain;
        const auto id = id_of(piece, kind, nxlv::Dialect::lemmingsjs);
        const lvl::Asset* asset = id ? lvl::find_asset(is_terrain ? ground.terrain : ground.objects, *id) : nullptr;
        if (asset == nullptr)
            return std::nullopt;

        const PieceInfo* info = find_piece(style, kind, *id);
        Sprite sprite{.width = asset->width, .height = asset->height};
        if (graphics.empty())
            sprite.label = piece.name;
        else
            sprite =
                plain_sprite((is_terrain ? lvl::terrain_image : lvl::object_image)(*asset, ground.palette, graphics));
        sprite.steel = info != nullptr && info->steel;
        if (!is_terrain && *id == lvl::entrance_id) {
            sprite.effect = "entrance";
        } else if (asset->effect != Effect::none) {
            sprite.effect = lvl::effect_name(asset->effect);
            sprite.trigger = asset->trigger;
        }
        return sprite;
    }
};

}  // namespace

Art classic_art(const GroundFile& file, const Loaded& loaded, Context& context) {
    const nxlv::Header& header = loaded.level.header;
    const std::string ground_path = file.folder + ground_file_name(file.number);
    const std::string graphics_name = concat("VGAGR", file.number, ".DAT");
    ClassicSprites sprites{file.ground, {}, loaded.style, file.folder, &context};
    if (const auto graphics = context.read_file(file.folder + graphics_name))
        sprites.graphics = lvl::unpack(graphics->bytes, graphics->id);
    else
        context.warn(origin_of(header), "missing-file",
                     concat(ground_path, " has no ", graphics_name, " beside it; pieces are boxes"));
    Art art{ground_path, std::move(sprites)};

    if (header.special_picture > 0)
        art.special_picture = read_special_picture(file.folder, header.special_picture, context);
    return art;
}

}  // namespace levelc::lemmings
