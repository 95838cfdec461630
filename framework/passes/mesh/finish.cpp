#include "framework/passes/mesh/finish.hpp"

#include "framework/passes/mesh/cracks.hpp"
#include "framework/passes/mesh/rounding.hpp"
#include "framework/passes/mesh/texels.hpp"
#include "framework/passes/mesh/triangles.hpp"

namespace levelc::passes {
namespace {

/// In output units squared: a few cells of the finest grid, below which arithmetic cannot tell a triangle's side.
constexpr double least_triangle_area = 4e-9;

/// A coarser grid would move a corner too far off its neighbour's edge for the crack to be found.
constexpr double coarsest_grid_for_mending = 1.0 / 1024;

}  // namespace

void fit_mesh_texels(Scene& scene, std::span<const Vec2> periods, const MeshOptions& options, Run& run) {
    fit_texels(scene.mesh.polygons, periods, options.texel_span);
    for (Mesh& model : scene.models)
        fit_texels(model.polygons, periods, options.texel_span);
    run.finish("texels", counts_of(scene.mesh.polygons));
}

void close_mesh(Scene& scene, const MeshOptions& options, Run& run) {
    round_to_grid(scene.mesh.polygons, std::min(grid_in_map_units(options), coarsest_grid_for_mending), run.jobs);
    run.finish("round", counts_of(scene.mesh.polygons));
    if (options.mend_cracks) {
        if (!mend_cracks(scene, run.jobs))
            run.diagnostics.warn(run.input, "unmended-cracks",
                                 "so many edges lie on one another that the search for cracks gave up; some may show");
        run.finish("cracks", counts_of(scene.mesh.polygons));
    }
}

void order_by_record(Scene& scene) {
    std::vector<Polygon>& polygons = scene.mesh.polygons;
    const auto record_of = [&](const Polygon& polygon) { return scene.entities[polygon.entity].record; };
    if (std::ranges::is_sorted(polygons, {}, record_of))
        return;
    // Polygons are large, so each is moved only once.
    std::vector<std::pair<Index, std::size_t>> order(polygons.size());
    for (std::size_t i = 0; i < order.size(); ++i)
        order[i] = {record_of(polygons[i]), i};
    std::ranges::stable_sort(order);
    std::vector<Polygon> sorted;
    sorted.reserve(polygons.size());
    for (const auto& [record, i] : order)
        sorted.push_back(std::move(polygons[i]));
    polygons = std::move(sorted);
}

void round_to_output_grid(Scene& scene, const MeshOptions& options, Run& run) {
    if (grid_in_map_units(options) <= coarsest_grid_for_mending)
        return;
    round_to_grid(scene.mesh.polygons, grid_in_map_units(options), run.jobs);
    run.finish("grid", counts_of(scene.mesh.polygons));
}

void triangulate_scene(Scene& scene, const MeshOptions& options, Run& run) {
    const double least_area = least_triangle_area / (options.scale * options.scale);
    triangulate_mesh(scene.mesh, least_area, run.jobs);
    for (Mesh& model : scene.models)
        triangulate_mesh(model, least_area, run.jobs);
    for (Mesh& mesh : scene.debug_meshes)
        triangulate_mesh(mesh, least_area, run.jobs);
    run.finish("triangulate", {scene.mesh.polygons.size(), scene.mesh.triangles.size()});
}

}  // namespace levelc::passes
