#include "framework/passes/mesh/triangles.hpp"

#include <levelc/geometry/triangulate.hpp>

namespace levelc::passes {

void triangulate_mesh(Mesh& mesh, double least_area) {
    std::size_t most = 0;
    for (const Polygon& polygon : mesh.polygons)
        most += polygon.corners.size() - 2;
    mesh.triangles.clear();
    mesh.triangles.reserve(most);

    std::vector<Vec3> points;
    std::vector<geometry::Corners> triangles;
    Index kept = 0;
    for (Polygon& polygon : mesh.polygons) {
        points.clear();
        triangles.clear();
        for (const Corner& corner : polygon.corners)
            points.push_back(corner.position);
        geometry::triangulate_convex(points, polygon.normal, least_area, triangles);
        if (triangles.empty())
            continue;
        for (const geometry::Corners& corners : triangles)
            mesh.triangles.push_back({kept, corners});
        if (&polygon != &mesh.polygons[kept])
            mesh.polygons[kept] = std::move(polygon);
        ++kept;
    }
    mesh.polygons.resize(kept);
}

}  // namespace levelc::passes
