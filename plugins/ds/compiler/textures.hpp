// Fitting a level's pictures into the DS's video memory.
#pragma once

#include "plugins/ds/compiler/pictures.hpp"

namespace levelc::lunx {

/// What became of a picture.
struct TextureFit {
    std::string name{};
    ImageSize source{}, size{};
    Format format = Format::direct;
    Vec2 repeat{};         // the texels of one repeat: the size, unless the image was too small and is there many times
    bool reduced = false;  // for want of memory, it has fewer texels or a palette of fewer colours than it could
};

/// Adds a texture and its surface for each picture, each as good as the budgets allow. If even the smallest do not
/// fit, it adds those, and an error to `faults`.
std::vector<TextureFit> add_textures(Level& level, const Pictures& pictures, const Scene& scene,
                                     const DsOptions& options, Diagnostics& faults);

}  // namespace levelc::lunx
