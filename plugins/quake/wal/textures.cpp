#include "plugins/quake/wal/textures.hpp"

#include "formats/wal/wal.hpp"

namespace levelc::wal {
namespace {

/// The profile's, else the game's, else one near the level.
std::optional<File> find_palette(Context& context) {
    if (const Value& named = context.option("textures.palette"); !named.text.empty()) {
        if (const auto palette = context.read_file(named.text))
            return palette;
        throw Error(named.origin, "no-palette", concat("the palette ", excerpt(named.text), " does not exist"));
    }
    if (const auto palette = context.game_file("pics/colormap.pcx"))
        return palette;
    for (const std::string_view name : {"colormap.pcx", "../pics/colormap.pcx"})
        if (const auto palette = context.read_file(concat(folder_of(context.input().path), name)))
            return palette;
    return std::nullopt;
}

}  // namespace

ImageSize texture_size(const File& file, std::string_view /*entry*/, Context& /*context*/) {
    return read_header(file.bytes, file.id).size;
}

Image decode_texture(const File& file, std::string_view /*entry*/, Context& context) {
    const std::optional<File> palette = find_palette(context);
    Image image = decode(file.bytes, palette ? read_palette(palette->bytes, palette->id) : grey_palette(), file.id);
    if (!palette)
        context.warn({context.input().id}, "no-palette",
                     "the game's pics/colormap.pcx was not found, so .wal textures are grey; give the game's folder "
                     "with --textures, or name the file with --set textures.palette=FILE");
    return image;
}

std::optional<TextureFacts> texture_facts(const File& file, std::string_view /*entry*/) {
    return TextureFacts{.flags = read_header(file.bytes, file.id).flags};
}

}  // namespace levelc::wal
