// Which images a level needs as textures: those of its faces, their other frames, and its skies.
#pragma once

#include "formats/lunx/texture.hpp"
#include "plugins/ds/compiler/options.hpp"

namespace levelc::lunx {

/// An image that becomes a texture, and how it is used.
struct Picture {
    std::string name{};
    std::shared_ptr<const Image> image{};
    ImageSize source{};  // what its texels count in, if the image has been reduced
    ImageStorage storage{};
    std::uint32_t longest_side = largest_side;  // more would never show
    Vec2 span{};                                // the most repeats that one polygon covers
    Index leader = none;  // the first picture of its animation, or itself; one leader's pictures have one size

    std::vector<Index> frames{}, alternates{};  // pictures; empty for a still image
    double scroll = 0;                          // repeats a second
    bool sways = false;
    bool repeats = true;
    Index sky = none;  // what is seen through the sky faces that wear it
};

inline ImageSize source_size_of(const Picture& picture) {
    return picture.source.width > 0 ? picture.source : size_of(*picture.image);
}

/// How far a liquid sways to either side, in repeats.
inline constexpr double sway_in_repeats = 0.125;

struct Sky {
    bool is_box = false;
    std::vector<Index> pictures{};  // a dome's layers from the back, or a box's sides: +X, -X, +Y, -Y, +Z, -Z
};

/// A picture's index is its texture's.
struct Pictures {
    std::vector<Picture> list{};
    std::vector<Index> of_material{};  // none if it is neither drawn nor listed
    std::vector<Sky> skies{};
    Index main_sky = none;  // the box, or else the first
};

/// The materials that `textures.order` lists come first, used or not; then those that are drawn, in the Scene's order.
Pictures collect_pictures(const Scene& scene, const DsOptions& options);

/// One for each of the engine's textures, in its order, with no frames or skies.
Pictures plain_pictures(const Scene& scene);

/// Adds a picture that belongs to no animation.
Index add_picture(Pictures& pictures, Picture picture);

/// The Scene's models that the game draws, ascending.
std::vector<Index> named_models(const Scene& scene);

}  // namespace levelc::lunx
