// A level's textures on their own, for an engine that draws a .lun.
#pragma once

#include "plugins/ds/compiler/textures.hpp"

#include <levelc/plugin.hpp>

namespace levelc::lunx {

/// Numbered as in the .lun, and fitted to video memory together. The Scene must have its images. Throws Error if even
/// the smallest do not fit.
std::shared_ptr<const FittedTextures> lone_textures_of(const Scene& scene, WriteContext& context);

}  // namespace levelc::lunx
