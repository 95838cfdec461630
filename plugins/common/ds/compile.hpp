// From a Scene to a .lunx file.
#pragma once

#include "plugins/common/ds/textures.hpp"

#include <levelc/plugin.hpp>

namespace levelc::lunx {

/// What the Scene must have been prepared with, and `ask_for_grid`.
inline constexpr Needs ds_needs{.triangles = true,
                                .hulls = true,
                                .images = true,
                                .cells = true,
                                .light = true,
                                .target = {.longest_image_side = largest_side}};

void ask_for_grid(Needs& needs, const Scene& scene, Context& context);

/// Finds the context's images, with the gamma that the Scene's own are exposed with.
ImageFinder exposed_images(const Scene& scene, Context& context);

struct CompiledLevel {
    Words file{};                            // lunx_open takes it; empty only if the level is out of any file's reach
    std::vector<TextureFit> textures{};      // as the file numbers them
    std::vector<Index> material_textures{};  // for each of the Scene's materials, its texture or none
    std::vector<Index> face_sources{};       // for each face of the batches, the Scene's polygon or none
    std::vector<Diagnostic> faults{};        // why the file would be wrong on a DS; it can still be measured and shown
};

/// Warnings go to `diagnostics`. A level that is too large throws nothing, but has faults.
CompiledLevel compile_for_ds(const Scene& scene, const DsOptions& options, const ImageFinder& find,
                             Diagnostics& diagnostics);

/// The file must not be empty, and must outlive the result.
lunx_level opened(const Words& file);

}  // namespace levelc::lunx
