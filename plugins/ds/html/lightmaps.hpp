// The lightmaps that a level brought with it. The DS has only their light at its polygons' corners.
#pragma once

#include "plugins/ds/html/page.hpp"

namespace levelc::html {

/// Many lightmaps in one image, and the triangles that wear them.
struct LightAtlas {
    Image image{};                   // 128 leaves a texture as it is
    std::vector<float> positions{};  // three numbers for each corner, in the map's space
    std::vector<float> uvs{};        // two, in whole images
};

std::vector<LightAtlas> light_atlases_of(const Scene& scene);

/// The field `lightmaps`.
void add_lightmaps(PageData& data, const Scene& scene);

}  // namespace levelc::html
