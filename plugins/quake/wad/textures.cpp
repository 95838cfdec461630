#include "plugins/quake/wad/textures.hpp"

#include "formats/wad/wad.hpp"
#include "plugins/quake/palette/palette.hpp"

namespace levelc::wad {
namespace {

std::string_view shared_palette(const Archive& archive, const File& file, Context& context) {
    if (const auto palette = find_palette(file, archive.palette(), context))
        return *palette;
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
    return archive.decode(name, archive.shares_palette() ? shared_palette(archive, file, context) : std::string_view());
}

}  // namespace levelc::wad
