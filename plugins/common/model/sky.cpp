#include "plugins/common/model/sky.hpp"

#include <levelc/context.hpp>
#include <levelc/contract.hpp>

namespace levelc::model {

bool is_layered_sky(const Material& material) {
    return material.surface.look == Look::sky && material.height > 0 && material.width == 2 * material.height &&
           (!material.image || material.image->width == 2 * material.image->height) && !material.plain_name &&
           starts_ignoring_case(file_name_of(material.name), "sky");
}

Image flattened_sky(const Image& layers) {
    LEVELC_ASSERT(layers.width == 2 * layers.height);
    const std::size_t side = layers.height;
    Image sky{.width = layers.height, .height = layers.height};
    sky.rgba.reserve(4 * side * side);
    for (std::size_t y = 0; y < side; ++y) {
        for (std::size_t x = 0; x < side; ++x) {
            const std::uint8_t* const cloud = &layers.rgba[4 * (2 * side * y + x)];
            const bool is_hole = cloud[3] == 0 || (cloud[0] == 0 && cloud[1] == 0 && cloud[2] == 0);
            const std::uint8_t* const shown = is_hole ? cloud + 4 * side : cloud;
            sky.rgba.insert(sky.rgba.end(), {shown[0], shown[1], shown[2], 255});
        }
    }
    return sky;
}

}  // namespace levelc::model
