// What rays are cast at: flat quads, in a bounding volume hierarchy with eight children to a node. The boxes are in
// single precision and only ever too large, so they decide what is tested and never what is found.
#pragma once

#include "framework/geometry/lanes.hpp"

#include <levelc/geometry/rays.hpp>

namespace levelc::geometry {

/// A triangle or a flat quad of a polygon. A point of its plane is inside if no edge has it below.
struct RayTarget {
    Plane plane{};
    std::array<Plane, 4> edges{};  // a triangle's last is its first again
};

/// A lane without a child has an empty box, and names the first target.
struct alignas(32) RayNode {
    static constexpr Index leaf = Index{1} << 31U;

    std::array<float, 6 * lane_count> sides{};  // eight of each: least x, greatest x, least y, and so on
    std::array<Index, lane_count> children{};   // a node, or `leaf` plus a target's number
};

struct RayTree {
    /// The most nodes on the way from the root to a target, and the most children that a walk may have put aside.
    static constexpr std::size_t most_levels = 32, most_pending = most_levels * lane_count;

    std::vector<RayNode> nodes{};  // the first is the root; none if there is no target
    std::vector<RayTarget> targets{};
    std::vector<Index> polygons{};  // for each target
    Box bounds{};
};

RayTree build_ray_tree(std::span<const Polygon> polygons, const std::function<bool(const Polygon&)>& stops_rays);

}  // namespace levelc::geometry
