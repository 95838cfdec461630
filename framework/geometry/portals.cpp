// A portal lies on a node's plane. The part of that plane within the node's region is pushed down the front subtree,
// and each piece of it down the back one, so that every final piece has one leaf on each side.
#include "framework/geometry/scratch.hpp"

#include <levelc/contract.hpp>
#include <levelc/geometry/partition.hpp>
#include <levelc/geometry/plane.hpp>
#include <levelc/parallel.hpp>

namespace levelc::geometry {
namespace {

/// A node's region is what its ancestors' planes leave. Most of those are axial, and come down to one box.
struct NodeRegion {
    Box box;
    Index below_slant = none;  // the nearest node on the way up, itself included, whose parent's plane is slanted
};

std::vector<NodeRegion> regions_of(const Partition& partition) {
    const auto& nodes = partition.nodes;
    std::vector<NodeRegion> regions(nodes.size());
    for (std::size_t axis = 0; axis < 3; ++axis) {
        regions[0].box.max[axis] = nodes[axis].plane.distance;
        regions[0].box.min[axis] = -nodes[axis + 3].plane.distance;
    }
    for (Index at = 1; at < nodes.size(); ++at) {
        LEVELC_ASSERT(nodes[at].parent < at);
        const PartitionNode& parent = nodes[nodes[at].parent];
        NodeRegion& region = regions[at] = regions[nodes[at].parent];
        const std::size_t axis = major_axis(parent.plane.normal);
        const double way = parent.plane.normal[axis], place = parent.plane.distance * way;
        if (parent.plane.normal[(axis + 1) % 3] != 0 || parent.plane.normal[(axis + 2) % 3] != 0)
            region.below_slant = at;
        else if ((way > 0) == (parent.front == at))
            region.box.min[axis] = std::max(region.box.min[axis], place);
        else
            region.box.max[axis] = std::min(region.box.max[axis], place);
    }
    return regions;
}

/// Finds the part of a node's plane that lies within the node's region. False if there is none.
bool node_winding(const Partition& partition, std::span<const NodeRegion> regions, Index node, Winding& winding) {
    const Plane& plane = partition.nodes[node].plane;
    const Box& box = regions[node].box;
    const std::size_t w = major_axis(plane.normal), u = (w + 1) % 3, v = (w + 2) % 3;
    if (box.min[u] >= box.max[u] || box.min[v] >= box.max[v])
        return false;
    winding.assign(4, box.min);
    winding[1][u] = winding[2][u] = box.max[u];
    winding[2][v] = winding[3][v] = box.max[v];
    for (Vec3& point : winding)
        point[w] = (plane.distance - plane.normal[u] * point[u] - plane.normal[v] * point[v]) / plane.normal[w];

    Vec3 up;
    up[w] = 1;
    if (!keep_behind(winding, {up, box.max[w]}, tolerance::fine_cut) ||
        !keep_behind(winding, {-up, -box.min[w]}, tolerance::fine_cut))
        return false;
    for (Index child = regions[node].below_slant; child != none;) {
        const Index at = partition.nodes[child].parent;
        const PartitionNode& parent = partition.nodes[at];
        if (!keep_behind(winding, parent.back == child ? parent.plane : flipped(parent.plane), tolerance::fine_cut))
            return false;
        child = regions[at].below_slant;
    }
    return winding.size() >= 3;
}

void add_portals(const Partition& partition, std::span<const NodeRegion> regions, Index at,
                 std::vector<Portal>& portals) {
    const PartitionNode& node = partition.nodes[at];
    thread_local auto& whole = scratch<Winding>();
    if (!node_winding(partition, regions, at, whole))
        return;
    const auto pair_with_leaves_behind = [&](Index front, Points piece) {
        const auto add = [&](Index back, Points shared) {
            const double size = area(shared), rim = perimeter(shared);
            if (size > 0)
                portals.push_back(
                    {at, front, back, static_cast<float>(size), static_cast<float>(2 * size / rim), middle(shared)});
            return true;
        };
        return each_leaf_of(partition, piece, -node.plane.normal, tolerance::fine_cut, add, node.back);
    };
    each_leaf_of(partition, whole, node.plane.normal, tolerance::fine_cut, pair_with_leaves_behind, node.front);
}

}  // namespace

std::vector<Portal> portals_of(const Partition& partition, unsigned jobs) {
    LEVELC_ASSERT(partition.nodes.size() > Partition::beyond);
    constexpr std::size_t batch = 512;
    const std::size_t count = partition.nodes.size();
    std::vector<std::vector<Portal>> batches((count + batch - 1) / batch);
    {
        const std::vector<NodeRegion> regions = regions_of(partition);
        parallel_for(batches.size(), jobs, 1, [&](std::size_t i) {
            thread_local auto& found = scratch<std::vector<Portal>>();
            found.clear();
            for (std::size_t node = i * batch; node < std::min((i + 1) * batch, count); ++node)
                if (!is_leaf(partition.nodes[node]))
                    add_portals(partition, regions, static_cast<Index>(node), found);
            batches[i] = found;
        });
    }
    std::size_t total = 0;
    for (const auto& some : batches)
        total += some.size();
    std::vector<Portal> portals;
    portals.reserve(total);
    for (const auto& some : batches)
        portals.insert(portals.end(), some.begin(), some.end());
    return portals;
}

}  // namespace levelc::geometry
