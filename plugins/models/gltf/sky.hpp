// A sky depends on the direction in which one looks, so every kind becomes one form that all engines take.
#pragma once

#include <levelc/context.hpp>

#include <span>

namespace levelc::gltf {

// Each of these is an equirectangular panorama. Its top row is straight up, its middle is the map's +X, and the map's
// -Y is a quarter to the right of that.

/// Of the six sides in Scene::sky_box, with their pixels.
Image panorama_of_box(std::span<const NamedImage> sides);

/// Of a sky texture, laid over the flattened dome that Quake shows it on.
Image panorama_of_layer(const Image& layer);

/// For a sky that has no image.
Image clear_day_panorama();

/// The mean of what is above the horizon.
Color sky_color_of(const Image& panorama);

}  // namespace levelc::gltf
