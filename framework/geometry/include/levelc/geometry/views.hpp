// Where a player might stand and look.
#pragma once

#include <levelc/scene.hpp>

#include <span>

namespace levelc::geometry {

/// A level gaze.
struct View {
    Vec3 eye{};
    double yaw = 0;  // degrees
};

Box mesh_bounds(const Mesh& mesh);

/// The `cell` of the leaf that holds a point; none if the tree is empty.
Index cell_at(std::span<const CellNode> tree, const Vec3& point);

/// Eyes on a random walk from the point entities that stand in open space, or from the middle of a level without any.
/// Each step goes part of the way to the next wall. It uses the mesh, the hulls and, if there is one, the cell tree.
std::vector<View> random_views(const Scene& scene, std::size_t count, std::uint64_t seed);

}  // namespace levelc::geometry
