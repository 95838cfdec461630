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

/// One of each for every picture.
struct FittedTextures {
    std::vector<Texture> textures{};
    std::vector<TextureFit> fits{};
};

/// Makes each texture as good as the budgets allow. If even the smallest do not fit, it makes those, and adds an error
/// to `faults`. `kept` is null or what an earlier call left there, which spares converting the same pixels again.
FittedTextures fit_textures(const Pictures& pictures, const Scene& scene, const DsOptions& options,
                            std::shared_ptr<const void>& kept, Diagnostics& faults);

/// Adds those textures to the level, each with its surface.
std::vector<TextureFit> add_textures(Level& level, const Pictures& pictures, const Scene& scene,
                                     const DsOptions& options, std::shared_ptr<const void>& kept, Diagnostics& faults);

}  // namespace levelc::lunx
