#include "framework/passes/materials/maps.hpp"

#include "framework/game/shades.hpp"
#include "framework/passes/materials/materials.hpp"

#include <levelc/image.hpp>

#include <set>

namespace levelc::passes {
namespace {

using SharedImage = ImageLookup::Shared;

struct MapSearch {
    const ImageLookup& images;
    std::uint32_t longest_side;
    std::set<std::string> worn;  // the names of the level's own textures, in lower case, which are nobody's maps
    Diagnostics& diagnostics;
};

SharedImage find_map(const Material& material, std::string_view patterns, const MapSearch& search) {
    for (const std::string_view pattern : split(patterns)) {
        std::string name;
        for (const char c : pattern)
            append(name, c != '*'                      ? std::string(1, c)
                         : material.image_name.empty() ? material.name
                                                       : material.image_name);
        const std::optional<ImageSize> size =
            search.worn.contains(lower(name)) ? std::nullopt : search.images.size(name);
        if (!size)
            continue;
        if (*size == ImageSize{material.width, material.height})
            return search.images.reduced(name, search.longest_side);
        search.diagnostics.warn(material.origin, "map-size",
                                concat("the image ", excerpt(name), " is ", size->width, " by ", size->height, ", but ",
                                       excerpt(material.name), " is ", material.width, " by ", material.height,
                                       "; the material goes without it"));
    }
    return nullptr;
}

/// The two grey images have one size. Either may be null.
SharedImage roughness_with_metallic(const SharedImage& roughness, const SharedImage& metallic) {
    const Image& either = roughness ? *roughness : *metallic;
    Image both{either.width, either.height, std::vector<std::uint8_t>(either.rgba.size(), 255)};
    for (std::size_t at = 0; at < both.rgba.size(); at += 4) {
        both.rgba[at + 1] = roughness ? roughness->rgba[at] : 255;
        both.rgba[at + 2] = metallic ? metallic->rgba[at] : 0;
    }
    return std::make_shared<const Image>(std::move(both));
}

void add_side_images(Material& material, const MapNames& names, const MapSearch& search) {
    MaterialMaps& maps = material.maps;
    if (!maps.normal)
        maps.normal = find_map(material, names.normal, search);
    if (!maps.occlusion)
        maps.occlusion = find_map(material, names.occlusion, search);
    if (maps.emission_color == Vec3{}) {
        maps.emission = find_map(material, names.emission, search);
        maps.emission_color = grey(maps.emission ? 1 : 0);
    }
    if (maps.roughness_metallic)
        return;
    const SharedImage roughness = find_map(material, names.roughness, search),
                      metallic = find_map(material, names.metallic, search);
    if (roughness || metallic)
        maps.roughness_metallic = roughness_with_metallic(roughness, metallic);
    maps.roughness = roughness ? 1 : maps.roughness;
    maps.metallic = metallic ? 1 : maps.metallic;
}

/// `glow` is null where all of the material glows evenly.
Image without_glow(const Image& image, const Image* glow, const Vec3& color) {
    std::array<double, 256> linear{};
    for (std::size_t i = 0; i < linear.size(); ++i)
        linear[i] = linear_from_srgb(static_cast<double>(i) / 255);
    const Image fitted = glow != nullptr ? resized(*glow, size_of(image)) : Image();
    Image result{image.width, image.height, image.rgba};
    for (std::size_t at = 0; at < result.rgba.size(); ++at) {
        if (at % 4 == 3)
            continue;
        const double rest = linear[image.rgba[at]] - (glow != nullptr ? linear[fitted.rgba[at]] : 1) * color[at % 4];
        result.rgba[at] =
            static_cast<std::uint8_t>(std::lower_bound(linear.begin(), linear.end() - 1, rest) - linear.begin());
    }
    return result;
}

bool repeats_pixels_of(const Image& glow, const Image& image) {
    if (size_of(glow) != size_of(image))
        return false;
    for (std::size_t at = 0; at < glow.rgba.size(); at += 4) {
        const std::uint8_t* const rgb = &glow.rgba[at];
        if (rgb[0] + rgb[1] + rgb[2] > 0 && !std::equal(rgb, rgb + 3, &image.rgba[at]))
            return false;
    }
    return true;
}

void take_glow_out(Material& material, const ImageLookup& images) {
    material.image = std::make_shared<const Image>(without_glow(*images.with_pixels(material.image),
                                                                images.with_pixels(material.maps.emission).get(),
                                                                material.maps.emission_color));
}

}  // namespace

void load_maps(Scene& scene, const MapNames& names, const ImageForm& form, const ImageLookup& images,
               Diagnostics& diagnostics) {
    MapSearch search{images, form.longest_side, {}, diagnostics};
    for (const Material& material : std::span(scene.materials).first(scene.texture_count))
        search.worn.insert(lower(material.name));
    const std::vector<char> drawn = materials_drawn(scene);
    for (Index i = 0; i < scene.texture_count; ++i) {
        Material& material = scene.materials[i];
        if (!drawn[i] || material.unlit || material.surface.look == Look::sky)
            continue;
        if (material.maps.emission_color != Vec3{})
            take_glow_out(material, images);
        if (material.width > 0)
            add_side_images(material, names, search);
    }
}

void blacken_fullbright_pixels(Scene& scene, const ImageLookup& images) {
    for (Material& material : std::span(scene.materials).first(scene.texture_count))
        if (const SharedImage& glow = material.maps.emission;
            glow && !material.plain_name &&
            repeats_pixels_of(*images.with_pixels(glow), *images.with_pixels(material.image)))
            take_glow_out(material, images);
}

}  // namespace levelc::passes
