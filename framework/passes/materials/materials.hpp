// The list of textures: their spellings, sizes and order.
#pragma once

#include "framework/passes/materials/images.hpp"
#include "framework/passes/materials/options.hpp"

#include <span>

namespace levelc::passes {

/// For each material, whether a face or a polygon has it.
std::vector<char> materials_in_use(const Scene& scene);

/// For each material, whether a polygon that is drawn has it.
std::vector<char> materials_drawn(const Scene& scene);

/// Sets the material's width and height, or leaves them 0 if it has no image.
void measure_image(Material& material, const ImageLookup& images);

/// Points every face at the first material of its name, in any letter case if `fold_case`.
void unify_materials(Scene& scene, bool fold_case);

/// Looks up the image sizes that count, and turns mappings that count whole images into texels.
void measure_materials(Scene& scene, const MaterialOptions& options, bool needs_images, const ImageLookup& images,
                       Diagnostics& diagnostics);

/// For each material, by how many texels a face may move without any visible change. `span` is the range that
/// texels must fit.
std::vector<Vec2> texel_periods(const Scene& scene, const MaterialOptions& options, bool needs_images, double span);

/// What sets the order of the engine's textures after those that the profile lists.
enum class TextureOrder : std::uint8_t { first_use, as_read };

/// Moves the engine's textures to the front: those in `order`, then the rest.
void order_materials(Scene& scene, std::span<const Value> order, TextureOrder rest, bool fold_case);

}  // namespace levelc::passes
