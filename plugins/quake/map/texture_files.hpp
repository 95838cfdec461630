// A level's images as files beside its .map, where TrenchBroom looks for them.
#pragma once

#include <levelc/context.hpp>

namespace levelc::map {

/// Copies each PNG or JPEG into textures/, and writes any other image there as TGA. A file that is there already
/// stays, since it may be the mapper's own. Returns the folders, as the value of `_tb_textures`.
std::string write_texture_files(const Scene& scene, WriteContext& context);

}  // namespace levelc::map
