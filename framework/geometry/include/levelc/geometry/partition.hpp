// A binary space partition, whose leaves are convex regions that no given surface crosses.
#pragma once

#include <levelc/diagnostics.hpp>
#include <levelc/geometry/winding.hpp>

#include <optional>

namespace levelc::geometry {

/// A piece of surface that must end up between leaves. It does not own its corners.
struct Splitter {
    Points corners{};
    const Plane* plane = nullptr;
};

struct PartitionNode {
    Plane plane{};
    Index front = none, back = none;  // both none in a leaf
    Index parent = none;
};

inline bool is_leaf(const PartitionNode& node) { return node.front == none; }

/// Node 0 is the root, and a leaf is known by its node's index. Nodes 0 to 5 are the sides of a box around
/// everything, and what lies in front of them is the leaf `beyond`.
struct Partition {
    static constexpr Index beyond = 6;
    std::vector<PartitionNode> nodes{};
};

/// Nothing if the splitters cross one another so often that the tree would be out of all proportion.
std::optional<Partition> build_partition(std::span<const Splitter> splitters, unsigned jobs);

Index leaf_at(const Partition& partition, const Vec3& point);

/// The two parts of a polygon that crosses a plane, in memory that the thread lends for as long as this lives.
/// A walk down the tree makes many, and allocating each would take longer than the cut.
class LentHalves {
public:
    LentHalves(Points polygon, const Plane& plane, double epsilon);
    ~LentHalves();
    LentHalves(const LentHalves&) = delete;
    LentHalves& operator=(const LentHalves&) = delete;

    [[nodiscard]] Points front() const { return front_; }
    [[nodiscard]] Points back() const { return back_; }

private:
    Points front_, back_;
};

/// Calls `visit(leaf, piece)` for each piece of a polygon until that returns false, and then returns false too.
/// A piece that lies on a node's plane goes to the side that `normal` points to.
template <class Visit>
bool each_leaf_of(const Partition& partition, Points polygon, const Vec3& normal, double epsilon, const Visit& visit,
                  Index from = 0) {
    for (Index at = from;;) {
        const PartitionNode& node = partition.nodes[at];
        if (is_leaf(node))
            return visit(at, polygon);
        const Side side = side_of(polygon, node.plane, epsilon);
        if (side == Side::both) {
            const LentHalves halves(polygon, node.plane, epsilon);
            return each_leaf_of(partition, halves.front(), normal, epsilon, visit, node.front) &&
                   each_leaf_of(partition, halves.back(), normal, epsilon, visit, node.back);
        }
        const bool in_front = side == Side::on ? dot(normal, node.plane.normal) > 0 : side == Side::front;
        at = in_front ? node.front : node.back;
    }
}

/// Where two leaves meet.
struct Portal {
    Index node = 0;  // whose plane it lies on
    Index front = 0, back = 0;
    float area = 0, width = 0;
    Vec3 middle{};
};

std::vector<Portal> portals_of(const Partition& partition, unsigned jobs);

}  // namespace levelc::geometry
