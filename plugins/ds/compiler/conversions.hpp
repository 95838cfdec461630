// What fitting makes of pixels alone, whatever the level around them is. Under --watch it outlasts a save.
#pragma once

#include "formats/lunx/texture.hpp"

#include <memory>
#include <vector>

namespace levelc::lunx {

/// Mean squared errors.
struct Errors {
    std::vector<Format> formats{};      // that may be chosen, the best first
    std::vector<double> of_formats{};   // at the full size
    std::vector<double> of_halvings{};  // each against the size before it
};

/// Of a still picture, or of the frames of an animation.
struct Conversions {
    std::vector<std::shared_ptr<const Image>> images{};  // at the full size, which is a texture's
    ImageStorage storage{};
    std::vector<Texture> best{};     // the images, in the format that loses least
    Errors errors{};                 // of the first image, once they have been asked for
    std::vector<Texture> reduced{};  // the other version that was last asked for
};

/// Takes over `earlier`, which may be null, if that is of the same pixels and storage.
Conversions conversions_of(std::vector<std::shared_ptr<const Image>> images, const ImageStorage& storage,
                           const Conversions* earlier);

/// These two work out what `conversions` does not hold yet.
const Errors& errors_of(Conversions& conversions, bool may_compress);
const std::vector<Texture>& textures_of(Conversions& conversions, Format format, ImageSize size);

}  // namespace levelc::lunx
