// Normals for smooth shading.
#pragma once

#include <levelc/scene.hpp>

#include <span>
#include <vector>

namespace levelc::geometry {

/// How a polygon blends with those that share a corner with it.
struct Smoothing {
    double max_angle = 0;  // degrees between two normals, where the lesser of the two counts; 0 stays flat
    Index group = 0;       // only polygons of one group blend
};

/// From the keys `_phong` and `_phong_angle`, or else Polygon::smooth. The world is one group, and so is each prop and
/// each entity that can move.
std::vector<Smoothing> smoothing_of(const Scene& scene, std::span<const Polygon> polygons);

/// A unit normal for each corner of each polygon, in order. Corners are shared only where positions are equal.
std::vector<Vec3> corner_normals(std::span<const Polygon> polygons, std::span<const Smoothing> smoothing);

}  // namespace levelc::geometry
