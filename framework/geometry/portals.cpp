#include <levelc/geometry/partition.hpp>
#include <levelc/parallel.hpp>

namespace levelc::geometry {
namespace {

/// The part of a node's plane that lies within the node's region.
Winding node_winding(const Partition& partition, Index node) {
    const auto& nodes = partition.nodes;
    double reach = 0;
    for (Index side = 0; side < 6; ++side)
        reach = std::max(reach, std::abs(nodes[side].plane.distance));
    Winding winding = square_on(nodes[node].plane, reach);
    // The nearest ancestors cut off the most.
    for (Index child = node, at = nodes[node].parent; at != none; child = at, at = nodes[at].parent)
        if (!keep_behind(winding, nodes[at].back == child ? nodes[at].plane : flipped(nodes[at].plane),
                         tolerance::fine_cut))
            break;
    for (Index side = node + 1; side < 6; ++side)
        keep_behind(winding, nodes[side].plane, tolerance::fine_cut);
    return winding;
}

void add_portals(const Partition& partition, Index at, std::vector<Portal>& portals) {
    const PartitionNode& node = partition.nodes[at];
    const Winding whole = node_winding(partition, at);
    if (whole.size() < 3)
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
    constexpr std::size_t batch = 512;
    const std::size_t count = partition.nodes.size();
    std::vector<std::vector<Portal>> batches((count + batch - 1) / batch);
    parallel_for(count, jobs, batch, [&](std::size_t i) {
        if (!is_leaf(partition.nodes[i]))
            add_portals(partition, static_cast<Index>(i), batches[i / batch]);
    });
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
