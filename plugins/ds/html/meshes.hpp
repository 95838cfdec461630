// Meshes as the page's script takes them: by column, in the map's space.
#pragma once

#include "plugins/ds/html/layers.hpp"
#include "plugins/ds/html/page.hpp"

#include <span>

namespace levelc::html {

/// How the drawn polygons are painted.
struct Finish {
    std::vector<Vec2> texel_sizes{};  // for each material, the share of its texture that one of its texels is
    double opacity = 1;               // of translucent faces that have none of their own
};

/// The fields `styles` and `meshes`.
void add_meshes(PageData& data, const Layers& layers, const Finish& finish, const Scene& scene);

/// The share of each channel that five bits keep, spread over eight again.
constexpr std::uint8_t from_five_bits(unsigned bits) { return static_cast<std::uint8_t>((bits & 31U) * 255 / 31); }

}  // namespace levelc::html
