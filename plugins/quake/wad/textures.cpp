#include "plugins/quake/wad/textures.hpp"

#include "formats/wad/wad.hpp"

namespace levelc::wad {
namespace {

std::string_view checked_palette(const File& file) {
    if (file.bytes.size() != palette_size)
        throw Error(
            {.file = file.id}, "bad-palette",
            concat("a palette is 256 colours in ", palette_size, " bytes, and this file has ", file.bytes.size()));
    return file.bytes;
}

/// The profile's, else the archive's own, else one where Quake would keep it.
std::string_view find_palette(const Archive& archive, const File& file, Context& context) {
    if (const Value& named = context.option("textures.palette"); !named.text.empty()) {
        if (const auto palette = context.read_file(named.text))
            return checked_palette(*palette);
        throw Error(named.origin, "no-palette", concat("the palette ", excerpt(named.text), " does not exist"));
    }
    if (const auto own = archive.palette())
        return *own;
    for (const std::string_view folder : {folder_of(file.path), folder_of(context.input().path)})
        for (const std::string_view name : {"palette.lmp", "gfx/palette.lmp", "../gfx/palette.lmp"})
            if (const auto palette = context.read_file(concat(folder, name)))
                return checked_palette(*palette);
    if (const auto palette = context.game_file("gfx/palette.lmp"))
        return checked_palette(*palette);
    throw Error({.file = file.id}, "no-palette",
                "this WAD2 has no palette, so only the sizes of its textures are known; put the game's palette.lmp "
                "beside it, or name one with --set textures.palette=FILE");
}

}  // namespace

std::vector<std::string> list_textures(const File& file, Context& /*context*/) {
    const std::vector<std::string_view> names = Archive(file.bytes, file.id).texture_names();
    return {names.begin(), names.end()};
}

ImageSize texture_size(const File& file, std::string_view name, Context& /*context*/) {
    return Archive(file.bytes, file.id).size(name);
}

Image decode_texture(const File& file, std::string_view name, Context& context) {
    const Archive archive(file.bytes, file.id);
    return archive.decode(name, archive.shares_palette() ? find_palette(archive, file, context) : std::string_view());
}

}  // namespace levelc::wad
