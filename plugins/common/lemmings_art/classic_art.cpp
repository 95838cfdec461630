// Sprites from GROUNDxO.DAT, VGAGRx.DAT and VGASPECx.DAT.
#include "formats/lvl/level.hpp"
#include "plugins/common/lemmings/losses.hpp"
#include "plugins/common/lemmings_art/art.hpp"

namespace levelc::lemmings {
namespace {

struct ClassicSprites {
    lvl::Ground ground;
    std::vector<lvl::Section> graphics;
    Style style;

    std::optional<Sprite> operator()(PieceKind kind, const nxlv::Piece& piece) const {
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
    ClassicSprites sprites{file.ground, {}, loaded.style};
    if (const auto graphics = context.read_file(file.folder + graphics_name))
        sprites.graphics = lvl::unpack(graphics->bytes, graphics->id);
    else
        context.warn(origin_of(header), "missing-file",
                     concat(ground_path, " has no ", graphics_name, " beside it; pieces are boxes"));
    Art art{ground_path, std::move(sprites)};

    if (header.special_picture > 0) {
        const std::string path = concat(file.folder, "VGASPEC", header.special_picture - 1, ".DAT");
        if (const auto special = context.read_file(path))
            art.special_picture = plain_sprite(lvl::special_image(lvl::unpack(special->bytes, special->id).front()));
        else
            context.warn(origin_of(header), "missing-picture",
                         concat(path, " does not exist; the level is drawn without it"));
    }
    return art;
}

}  // namespace levelc::lemmings
