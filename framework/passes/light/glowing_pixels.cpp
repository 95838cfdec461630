#include "framework/passes/light/glowing_pixels.hpp"

#include "framework/game/shades.hpp"
#include "framework/passes/light/albedo.hpp"
#include "framework/passes/mesh/outline.hpp"

#include <levelc/image.hpp>

namespace levelc::passes {
namespace {

/// The share of a texture's brightness that must glow. A wall with a few small lamps is better off with its shading.
constexpr double least_glowing_share = 0.3;
constexpr double least_baked_light = 0.1;

std::vector<double> mean_light_by_material(const Scene& scene) {
    std::vector<double> sums(scene.materials.size()), areas(scene.materials.size());
    for (const Polygon& polygon : scene.mesh.polygons) {
        if (polygon.lit_face == none)
            continue;
        const double share = geometry::area(outline_of(polygon)) / static_cast<double>(polygon.corners.size());
        for (const LitCorner& corner : scene.light.faces[polygon.lit_face].corners) {
            sums[polygon.material] += peak_of(corner.factor) * share;
            areas[polygon.material] += share;
        }
    }
    for (std::size_t i = 0; i < sums.size(); ++i)
        sums[i] = areas[i] > 0 ? std::max(sums[i] / areas[i], least_baked_light) : 0;
    return sums;
}

Image lit_but_for_glow(const Image& image, const MaterialMaps& maps, double light) {
    const Image glow = resized(*maps.emission, size_of(image));
    Image result{image.width, image.height, image.rgba};
    for (std::size_t at = 0; at < result.rgba.size(); ++at)
        if (const std::size_t channel = at % 4; channel < 3)
            result.rgba[at] = static_cast<std::uint8_t>(std::lround(
                std::max(image.rgba[at] * light, glow.rgba[at] * std::clamp(maps.emission_color[channel], 0.0, 1.0))));
    return result;
}

}  // namespace

std::vector<double> bake_glow_into_images(Scene& scene, const std::vector<char>& must_stay) {
    std::vector<double> baked = mean_light_by_material(scene);
    for (std::size_t i = 0; i < baked.size(); ++i) {
        Material& material = scene.materials[i];
        const MaterialMaps& maps = material.maps;
        const bool has_pixels =
            material.image && !material.image->rgba.empty() && maps.emission && !maps.emission->rgba.empty();
        if (baked[i] == 0 || !has_pixels ||
            luma_of(tinted(mean_color_of(*maps.emission), maps.emission_color)) <
                least_glowing_share * luma_of(mean_color_of(*material.image)))
            baked[i] = 0;
        else if (must_stay[i])
            baked[i] = 1;
        else
            material.image = std::make_shared<const Image>(lit_but_for_glow(*material.image, maps, baked[i]));
    }
    return baked;
}

}  // namespace levelc::passes
