// The list of textures: their spellings, sizes, images and order.
#pragma once

#include <levelc/context.hpp>

#include <span>

namespace levelc::passes {

/// Points every face at the first material of its name, in any letter case if `fold_case`.
void unify_materials(Scene& scene, bool fold_case);

/// Looks up the image size of each material in use, or only of those that need it to count in texels.
void measure_materials(Scene& scene, bool all, Context& context);

/// Turns mappings that count whole images into texels.
void convert_repeats(Scene& scene, Diagnostics& diagnostics);

/// For each material, by how many texels a face may move without any visible change.
/// Unless `by_image`, that is 1024 wherever 1024 will do.
std::vector<Vec2> texel_periods(const Scene& scene, bool by_image);

/// Moves the engine's textures to the front: those in `order`, then the mesh's by first use.
void order_materials(Scene& scene, std::span<const Value> order, bool fold_case);

/// Gives each of the mesh's textures its image, or a checker pattern.
void load_images(Scene& scene, bool png_suffices, Context& context);

}  // namespace levelc::passes
