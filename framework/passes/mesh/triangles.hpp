// From polygons to triangles.
#pragma once

#include <levelc/scene.hpp>

namespace levelc::passes {

/// Fills in the mesh's triangles. None is smaller than `least_area` or faces away from its polygon's normal;
/// a polygon that gives none is dropped.
void triangulate_mesh(Mesh& mesh, double least_area, unsigned jobs);

}  // namespace levelc::passes
