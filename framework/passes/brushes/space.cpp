// The exposed faces partition space, so each leaf is either all solid or all open. Which, is found by asking the
// brushes about a point in the leaf's middle: the side of the last face would be quicker, but a sliver of surface that
// rounding has cut wrongly could then turn a whole room to stone.
#include "framework/passes/brushes/space.hpp"

#include <levelc/contract.hpp>
#include <levelc/parallel.hpp>

namespace levelc::passes {
namespace {

std::vector<geometry::Splitter> splitters_of(const CutSolids& level, std::span<const Index> members) {
    std::vector<geometry::Splitter> splitters;
    splitters.reserve(members.size());
    for (const Index i : members) {
        const Face& face = level.faces[i];
        const Uncovered& left = level.uncovered[i];
        if (face.solid->hides || face.solid->seals)
            for (const geometry::Winding& piece :
                 left.sealing ? pieces_of(face, left.sealing) : uncovered_pieces(face, left))
                splitters.push_back({piece, &face.facet->plane});
    }
    return splitters;
}

Leaf contents_at(const CutSolids& level, Index model, const Vec3& point, double margin) {
    Leaf leaf;
    level.tree.each_overlapping(padded({point, point}, margin), [&](Index i) {
        const Solid& solid = level.solids[i];
        if (solid.model == model && contains(solid.shape, point, margin)) {
            leaf.hides = leaf.hides || solid.hides;
            leaf.seals = leaf.seals || solid.seals;
        }
    });
    return leaf;
}

/// Calls `visit(portal, leaf)` for each side of each portal, in their order for any one leaf. Each thread takes a range
/// of the leaves. Subtrees are numbered in one piece, and so are their portals, so passing over the others is quick.
template <class Visit>
void each_portal_side(const Space& space, unsigned jobs, const Visit& visit) {
    const std::size_t count = space.partition.nodes.size(), ranges = std::clamp<std::size_t>(count / 8192, 1, jobs);
    parallel_for(ranges, jobs, 1, [&](std::size_t range) {
        const std::size_t first = count * range / ranges, end = count * (range + 1) / ranges;
        for (const geometry::Portal& portal : space.portals)
            for (const Index leaf : {portal.front, portal.back})
                if (leaf >= first && leaf < end)
                    visit(portal, leaf);
    });
}

/// A point well inside each leaf: the mean of its portals, by area.
std::vector<Vec3> centres_of(const Space& space, unsigned jobs) {
    std::vector<Vec3> centres(space.partition.nodes.size());
    std::vector<double> areas(centres.size());
    each_portal_side(space, jobs, [&](const geometry::Portal& portal, Index leaf) {
        centres[leaf] += portal.middle * portal.area;
        areas[leaf] += portal.area;
    });
    for (std::size_t i = 0; i < centres.size(); ++i)
        centres[i] = areas[i] > 0 ? centres[i] / areas[i] : Vec3{};
    return centres;
}

/// The node whose plane passes nearest to a leaf's centre; none for what has no portal.
struct Clearance {
    double distance = Box::far;
    Index node = none;
};

std::vector<Clearance> clearances_of(const Space& space, unsigned jobs) {
    std::vector<Clearance> clearances(space.centres.size());
    each_portal_side(space, jobs, [&](const geometry::Portal& portal, Index leaf) {
        const double distance = std::abs(height_above(space.partition.nodes[portal.node].plane, space.centres[leaf]));
        if (distance < clearances[leaf].distance)
            clearances[leaf] = {distance, portal.node};
    });
    return clearances;
}

std::vector<Leaf> classify_leaves(const Space& space, const CutSolids& level, Index model, unsigned jobs) {
    const std::vector<Clearance> clearances = clearances_of(space, jobs);
    std::vector<Leaf> leaves(clearances.size());
    parallel_for(leaves.size(), jobs, 2048, [&](std::size_t i) {
        const auto [clearance, nearest] = clearances[i];
        if (nearest == none || i == geometry::Partition::beyond)
            return;
        const Vec3& centre = space.centres[i];
        Leaf& leaf = leaves[i];
        // A thin leaf that only hugs a brush may reach on across the room, so it is sampled within itself alone.
        constexpr double contact = geometry::tolerance::contact, exact = geometry::tolerance::fine_cut;
        const bool is_thin = clearance < 2.5 * contact;
        leaf = contents_at(level, model, centre, is_thin ? exact : contact);
        if (is_thin && !leaf.seals) {
            const Vec3 across = space.partition.nodes[nearest].plane.normal * (0.9 * clearance);
            const Leaf above = contents_at(level, model, centre + across, exact);
            const Leaf below = contents_at(level, model, centre - across, exact);
            leaf = {.hides = leaf.hides || (above.hides && below.hides), .seals = above.seals && below.seals};
        }
    });
    return leaves;
}

/// Clear of a plane that the surface only touches.
constexpr double just_in_front = 1.5 * geometry::tolerance::contact;

const Leaf& leaf_below(const Space& space, Index at, const Vec3& point) {
    for (const geometry::PartitionNode* node = nullptr; !is_leaf(*(node = &space.partition.nodes[at]));)
        at = height_above(node->plane, point) >= 0 ? node->front : node->back;
    return space.leaves[at];
}

/// The deepest node whose region holds the polygon, and what is just in front of it.
Index node_around(const Space& space, geometry::Points polygon, const Vec3& middle) {
    Vec3 half;
    for (const Vec3& corner : polygon)
        for (std::size_t axis = 0; axis < 3; ++axis)
            half[axis] = std::max(half[axis], std::abs(corner[axis] - middle[axis]));
    for (Index at = 0;;) {
        const geometry::PartitionNode& node = space.partition.nodes[at];
        const Vec3& normal = node.plane.normal;
        const double height = height_above(node.plane, middle);
        const double reach = dot(half, {std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)});
        if (is_leaf(node) || std::abs(height) <= reach + 2 * geometry::tolerance::skin)
            return at;
        at = height > 0 ? node.front : node.back;
    }
}

}  // namespace

std::optional<Space> build_space(const CutSolids& level, std::span<const Index> members, unsigned jobs) {
    LEVELC_ASSERT(!members.empty());
    auto partition = geometry::build_partition(splitters_of(level, members), jobs);
    if (!partition)
        return std::nullopt;
    Space space{.partition = std::move(*partition)};
    space.portals = portals_of(space.partition, jobs);
    space.centres = centres_of(space, jobs);
    space.leaves = classify_leaves(space, level, level.faces[members[0]].solid->model, jobs);
    return space;
}

bool faces_seen_space(const Space& space, geometry::Points polygon, const Vec3& normal) {
    const Vec3 middle = geometry::middle(polygon);
    const Index start = node_around(space, polygon, middle);
    // Looking a little way ahead is quick, and gets past any thin leaf that clings to the face.
    if (leaf_below(space, start, middle + normal * geometry::tolerance::skin).seen)
        return true;
    const auto is_unseen = [&](Index leaf, geometry::Points) { return !space.leaves[leaf].seen; };
    return !each_leaf_of(space.partition, polygon, normal, geometry::tolerance::contact, is_unseen, start);
}

bool is_buried(const Space& space, const Vec3& point, const Vec3& normal) {
    return leaf_below(space, 0, point + normal * just_in_front).hides;
}

bool is_buried(const Space& space, geometry::Points polygon, const Vec3& normal) {
    const Vec3 middle = geometry::middle(polygon);
    const Index start = node_around(space, polygon, middle);
    const auto hides = [&](Index leaf, geometry::Points) { return space.leaves[leaf].hides; };
    if (!leaf_below(space, start, middle + normal * just_in_front).hides ||  // one point is enough to refuse most
        !each_leaf_of(space.partition, polygon, normal, geometry::tolerance::contact, hides, start))
        return false;
    const Box flat = geometry::bounds_of(polygon);
    const Vec3 lift = normal * (2 * geometry::tolerance::skin);
    return space.windows.overlapping({flat.min + lift, flat.max + lift}).empty();
}

}  // namespace levelc::passes
