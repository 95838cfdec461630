#include "plugins/quake/palette/palette.hpp"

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

}  // namespace

std::optional<std::string_view> find_palette(const File& file, std::optional<std::string_view> own, Context& context) {
    if (const Value& named = context.option("textures.palette"); !named.text.empty()) {
        if (const auto palette = context.read_file(named.text))
            return checked_palette(*palette);
        throw Error(named.origin, "no-palette", concat("the palette ", excerpt(named.text), " does not exist"));
    }
    if (own)
        return own;
    for (const std::string_view folder : {folder_of(file.path), folder_of(context.input().path)})
        for (const std::string_view name : {"palette.lmp", "gfx/palette.lmp", "../gfx/palette.lmp"})
            if (const auto palette = context.read_file(concat(folder, name)))
                return checked_palette(*palette);
    const auto palette = context.game_file("gfx/palette.lmp");
    return palette ? std::optional(checked_palette(*palette)) : std::nullopt;
}

}  // namespace levelc::wad
