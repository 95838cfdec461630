// The steps that make polygons fit to be stored, each with its line in the report.
#pragma once

#include "framework/passes/common/run.hpp"
#include "framework/passes/mesh/options.hpp"

namespace levelc::passes {

/// Moves and splits polygons until their texels are in range.
void fit_mesh_texels(Scene& scene, std::span<const Vec2> periods, const MeshOptions& options, Run& run);

/// Rounds the corners to a fine grid and mends the T-junctions. It must follow whatever cuts polygons.
void close_mesh(Scene& scene, const MeshOptions& options, Run& run);

/// Puts each record's polygons together.
void order_by_record(Scene& scene);

/// Rounds to the output's grid, where that is coarser than the one that `close_mesh` used.
void round_to_output_grid(Scene& scene, const MeshOptions& options, Run& run);

/// Of the mesh, the models and the debug meshes.
void triangulate_scene(Scene& scene, const MeshOptions& options, Run& run);

}  // namespace levelc::passes
