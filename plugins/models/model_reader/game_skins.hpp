// Materials that a model names by a path below its game's folder, as Quake 2's and Quake 3's do.
#pragma once

#include "plugins/models/model_reader/skins.hpp"

namespace levelc::model_reader {

/// With forward slashes, and without its extension.
std::string skin_name(std::string_view path);

/// A shader, or one of the level's textures, gets no image here: it keeps its name, and the host treats it as it does
/// a wall's. So does a name for which nothing is found. `path` is tried as a file before the name's other extensions.
Material game_skin(const std::string& name, std::string_view path, const File& model, SourcePos origin, Skins& skins,
                   Context& context);

}  // namespace levelc::model_reader
