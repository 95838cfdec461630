// Quake's textures rely on the game's palette, which is kept apart from them.
#pragma once

#include <levelc/context.hpp>

namespace levelc::wad {

/// For the textures in `file`: the profile's palette, else the file's `own`, else one where Quake would keep it.
std::optional<std::string_view> find_palette(const File& file, std::optional<std::string_view> own, Context& context);

}  // namespace levelc::wad
