#include "framework/passes/mesh/triangles.hpp"

#include <levelc/geometry/triangulate.hpp>
#include <levelc/parallel.hpp>

namespace levelc::passes {
namespace {

std::vector<Triangle> triangles_among(std::span<const Polygon> polygons, Index first, Index end, double least_area) {
    std::vector<Triangle> triangles;
    triangles.reserve(2 * (end - first));
    std::vector<Vec3> points;
    std::vector<geometry::Corners> found;
    for (Index i = first; i < end; ++i) {
        points.clear();
        found.clear();
        for (const Corner& corner : polygons[i].corners)
            points.push_back(corner.position);
        geometry::triangulate_convex(points, polygons[i].normal, least_area, found);
        for (const geometry::Corners& corners : found)
            triangles.push_back({i, corners});
    }
    return triangles;
}

void drop_unused_polygons(Mesh& mesh) {
    Index kept = 0, latest = none;
    for (Triangle& triangle : mesh.triangles) {
        if (std::exchange(latest, triangle.polygon) != triangle.polygon && kept++ != latest)
            mesh.polygons[kept - 1] = std::move(mesh.polygons[latest]);
        triangle.polygon = kept - 1;
    }
    mesh.polygons.resize(kept);
}

}  // namespace

void triangulate_mesh(Mesh& mesh, double least_area, unsigned jobs) {
    constexpr Index batch = 2048;
    const auto count = static_cast<Index>(mesh.polygons.size());
    std::vector<std::vector<Triangle>> batches((count + batch - 1) / batch);
    parallel_for(batches.size(), jobs, 1, [&](std::size_t i) {
        const Index first = static_cast<Index>(i) * batch;
        batches[i] = triangles_among(mesh.polygons, first, std::min(first + batch, count), least_area);
    });
    mesh.triangles.clear();
    mesh.triangles.reserve(2 * mesh.polygons.size());
    for (const std::vector<Triangle>& some : batches)
        mesh.triangles.insert(mesh.triangles.end(), some.begin(), some.end());
    drop_unused_polygons(mesh);
}

}  // namespace levelc::passes
