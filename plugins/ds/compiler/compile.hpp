// From a Scene to a .lunx file.
#pragma once

#include "plugins/ds/compiler/frame_budget.hpp"
#include "plugins/ds/compiler/textures.hpp"

#include <levelc/plugin.hpp>

namespace levelc::lunx {

/// A frame holds 2,048 polygons of three or four corners and 6,144 vertices, so a polygon takes as much of it as three
/// vertices. The level's share leaves room for the game's own objects.
inline constexpr Target ds_target{.field_of_view = 75,
                                  .aspect = 4.0 / 3,
                                  .eye_height = 22,
                                  .frame_vertices = 5000,
                                  .polygon_corners = 4,
                                  .polygon_cost = 3,
                                  .cut_cost = 7,
                                  .snaps_to_pixels = true,
                                  .longest_image_side = largest_side,
                                  .takes_frames = true};

/// What the Scene must have been prepared with, after `adjust_ds_needs`.
inline constexpr Needs ds_needs{
    .triangles = true, .hulls = true, .images = true, .cells = true, .light = true, .target = ds_target};

void adjust_ds_needs(Needs& needs, const Scene& scene, Context& context);

struct CompiledLevel {
    Words file{};                            // lunx_open takes it; empty only if the level is out of any file's reach
    std::vector<TextureFit> textures{};      // as the file numbers them
    std::vector<Index> material_textures{};  // for each of the Scene's materials, its texture or none
    std::vector<Index> face_sources{};       // for each face of the batches, the Scene's polygon or none
    std::vector<Diagnostic> messages{};      // for the writer to report
    std::vector<Diagnostic> faults{};        // why the file would be wrong on a DS; it can still be measured and shown
};

/// A level that is too large throws nothing, but has faults. The writers of one Scene share the result.
std::shared_ptr<const CompiledLevel> compiled_level(const Scene& scene, WriteContext& context);

/// They share this too. The level must have a file.
std::shared_ptr<const FrameBudget> frame_budget_of(const CompiledLevel& compiled, const Scene& scene,
                                                   WriteContext& context);

/// The file must not be empty, and must outlive the result.
lunx_level opened(const Words& file);

}  // namespace levelc::lunx
