// Triangles for a face that may be concave or bent.
#pragma once

#include <levelc/geometry/triangulate.hpp>

#include <vector>

namespace levelc::model_reader {

/// Clipping ears takes time with the square of this.
inline constexpr std::size_t max_face_corners = 1024;

/// Two fewer triangles than the outline has corners, turning the same way as it does.
std::vector<geometry::Corners> clip_ears(geometry::Points outline);

}  // namespace levelc::model_reader
