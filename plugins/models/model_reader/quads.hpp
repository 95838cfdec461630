// Quads out of triangles. The DS counts either as one polygon, and a quad has four vertices where a pair has six.
#pragma once

#include <levelc/scene.hpp>

#include <vector>

namespace levelc::model_reader {

/// Takes triangles with their normals, and joins the pairs that look no different as one convex quad.
void pair_into_quads(std::vector<Polygon>& polygons);

}  // namespace levelc::model_reader
