// Fitting a level's images into the DS's video memory.
#pragma once

#include "formats/lunx/texture.hpp"

namespace levelc::lunx {

/// Where a material's image went.
struct TextureUse {
    Index texture = none;  // none if it is never drawn
    Vec2 scale{};          // of its texel coordinates
    ImageSize size{};
};

/// Adds the images of all drawn polygons, reduced until they fit the profile's budgets. Returns one use for each
/// material.
std::vector<TextureUse> add_textures(Level& level, const Scene& scene, Context& context);

}  // namespace levelc::lunx
