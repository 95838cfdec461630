#include "plugins/ds/html/lightmaps.hpp"

#include <levelc/entity.hpp>

#include <numeric>

namespace levelc::html {
namespace {

/// Of an atlas, unless one lightmap is larger.
constexpr std::uint32_t atlas_side = 1024;

/// The faces are lifted by this many map units, since rounding has moved the polygons that they are drawn over.
constexpr double lift = 0.5;

struct AtlasSlot {
    std::size_t atlas = 0;
    std::uint32_t left = 0, top = 0;
};

/// Sets the lightmaps in rows, the highest first, and gives the atlases their sizes.
std::vector<AtlasSlot> pack(std::span<const Lightmap> lightmaps, std::vector<LightAtlas>& atlases) {
    std::vector<std::size_t> order(lightmaps.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return lightmaps[i].height; });
    std::vector<AtlasSlot> slots(lightmaps.size());
    AtlasSlot next;
    for (const std::size_t i : order) {
        const Lightmap& lightmap = lightmaps[i];
        if (next.left > 0 && next.left + lightmap.width > atlas_side)
            next = {next.atlas, 0, atlases.back().image.height};
        if (next.top > 0 && next.top + lightmap.height > atlas_side)
            next = {next.atlas + 1, 0, 0};
        atlases.resize(next.atlas + 1);
        slots[i] = next;
        next.left += lightmap.width;
        Image& image = atlases.back().image;
        image.width = std::max(image.width, next.left);
        image.height = std::max(image.height, next.top + lightmap.height);
    }
    return slots;
}

void paste(const Lightmap& lightmap, const AtlasSlot& slot, Image& image) {
    image.rgba.resize(std::size_t{4} * image.width * image.height, 255);
    for (std::size_t i = 0; i < lightmap.rgb.size(); ++i) {
        const std::size_t x = slot.left + i / 3 % lightmap.width, y = slot.top + i / 3 / lightmap.width;
        image.rgba[4 * (y * image.width + x) + i % 3] =
            static_cast<std::uint8_t>(std::lround(std::clamp(128 * lightmap.rgb[i], 0.0F, 255.0F)));
    }
}

void add_fan(const LitFace& face, const AtlasSlot& slot, const Scene& scene, LightAtlas& atlas) {
    const std::vector<LitCorner>& corners = face.corners;
    Vec3 area;
    for (std::size_t k = 2; k < corners.size(); ++k)
        area += cross(corners[k - 1].position - corners[0].position, corners[k].position - corners[0].position);
    const Vec3 offset = map_direction(normalized(area), scene) * lift;
    for (std::size_t k = 2; k < corners.size(); ++k) {
        for (const LitCorner& corner : {corners[0], corners[k - 1], corners[k]}) {
            const Vec3 point = map_point(corner.position, scene) + offset;
            atlas.positions.insert(atlas.positions.end(), {narrowed(point.x), narrowed(point.y), narrowed(point.z)});
            atlas.uvs.insert(atlas.uvs.end(), {narrowed((slot.left + corner.texel.x) / atlas.image.width),
                                               narrowed((slot.top + corner.texel.y) / atlas.image.height)});
        }
    }
}

}  // namespace

std::vector<LightAtlas> light_atlases_of(const Scene& scene) {
    std::vector<LightAtlas> atlases;
    const std::vector<AtlasSlot> slots = pack(scene.light.lightmaps, atlases);
    for (std::size_t i = 0; i < slots.size(); ++i)
        paste(scene.light.lightmaps[i], slots[i], atlases[slots[i].atlas].image);
    for (const LitFace& face : scene.light.faces)
        if (face.lightmap != none)
            add_fan(face, slots[face.lightmap], scene, atlases[slots[face.lightmap].atlas]);
    return atlases;
}

void add_lightmaps(PageData& data, const Scene& scene) {
    data.json.key("lightmaps").open('[');
    for (const LightAtlas& atlas : light_atlases_of(scene)) {
        data.json.open('{');
        add_pixels(data, atlas.image);
        add_array(data, "positions", atlas.positions);
        add_array(data, "uvs", atlas.uvs);
        data.json.close();
    }
    data.json.close();
}

}  // namespace levelc::html
