// A .map has no displacements, so each of their triangles is written as the front of a flat pyramid.
#pragma once

#include <levelc/scene.hpp>

#include <string_view>

namespace levelc::map {

inline constexpr std::size_t max_triangle_brushes = 150'000;

/// A brush for each of the Scene's polygons, with the same corners and texels. `unseen` is the texture of the backs.
void add_triangle_brushes(Scene& scene, std::string_view unseen);

}  // namespace levelc::map
