#include "framework/passes/cells/occluders.hpp"

#include "framework/passes/brushes/seeds.hpp"
#include "framework/passes/cells/disjoint_sets.hpp"

namespace levelc::passes {
namespace {

bool blocks_sight(const Solid& solid) { return solid.seals && solid.hides && solid.drawn; }

/// As in the culling, an entity in a wall stands for the nearest room, and never for the outside.
template <class IsOutside>
std::vector<Index> seed_leaves(std::span<const Seed> entities, const Space& space, const IsOutside& is_outside) {
    std::vector<Index> leaves;
    for (const Seed& seed : entities) {
        for (const Vec3& place : seed.places) {
            if (const Index leaf = leaf_at(space.partition, place); !seed.in_wall || !is_outside(leaf)) {
                leaves.push_back(leaf);
                break;
            }
        }
    }
    return leaves;
}

/// Sight passes the narrowest gap between two rooms, but a slot that is no leak does not make the void a room.
void mark_open_leaves(Space& space, std::span<const Seed> entities, Outside around) {
    DisjointSets regions(space.leaves.size());
    const auto join_across = [&](double width, const auto& may_join) {
        for (const geometry::Portal& portal : space.portals)
            if (portal.width > width && may_join(portal.front) && may_join(portal.back))
                regions.join(portal.front, portal.back);
    };
    const auto is_air = [&](Index leaf) { return !space.leaves[leaf].seals; };
    join_across(geometry::tolerance::slot, is_air);
    const Index outside = regions.set_of(geometry::Partition::beyond);
    std::vector<Index> seeds =
        seed_leaves(entities, space, [&](Index leaf) { return regions.set_of(leaf) == outside; });
    if (around == Outside::ground)
        seeds.push_back(geometry::Partition::beyond);
    const bool leaks = std::ranges::any_of(seeds, [&](Index leaf) { return regions.set_of(leaf) == outside; });
    join_across(geometry::tolerance::contact / 2,
                [&](Index leaf) { return is_air(leaf) && (leaks || regions.set_of(leaf) != outside); });

    std::vector<char> has_seed(space.leaves.size(), seeds.empty() ? 1 : 0);
    for (const Index leaf : seeds)
        has_seed[regions.set_of(leaf)] = 1;
    for (Index leaf = 0; leaf < space.leaves.size(); ++leaf)
        space.leaves[leaf].seen = is_air(leaf) && has_seed[regions.set_of(leaf)] != 0;
}

void add_walls(const Face& face, std::span<const geometry::Winding> pieces, Occluders& occluders) {
    const std::size_t first = occluders.walls.size();
    double area = 0;
    for (const geometry::Winding& piece : pieces) {
        if (faces_seen_space(*occluders.space, piece, face.facet->plane.normal)) {
            occluders.walls.push_back({face.facet->plane, piece});
            area += geometry::area(piece);
        }
    }
    for (Wall& wall : std::span(occluders.walls).subspan(first))
        wall.face_area = area;
}

bool is_open_below(const Space& space, Index at, Vec3 from, const Vec3& to) {
    while (!is_leaf(space.partition.nodes[at])) {
        const geometry::PartitionNode& node = space.partition.nodes[at];
        const double start = height_above(node.plane, from), end = height_above(node.plane, to);
        if ((start >= 0) != (end >= 0)) {
            const Vec3 crossing = mix(from, to, start / (start - end));
            if (!is_open_below(space, start >= 0 ? node.front : node.back, from, crossing))
                return false;
            from = crossing;
        }
        at = end >= 0 ? node.front : node.back;
    }
    return space.leaves[at].seen;
}

}  // namespace

Occluders find_occluders(const Scene& scene, std::span<const Solid> solids, Outside outside, Run& run) {
    std::vector<Solid> opaque;
    std::ranges::copy_if(solids, std::back_inserter(opaque), blocks_sight);
    Occluders occluders;
    if (opaque.empty())
        return occluders;
    for (const Solid& solid : opaque)
        extend(occluders.bounds, solid.shape.bounds);

    const std::vector<Face> faces = list_faces(scene, opaque, Keep::all, run.jobs);
    const geometry::BoxTree tree = tree_of(opaque);
    const auto uncovered = uncover_faces(faces, opaque, tree, run.jobs);
    std::vector<Index> members(faces.size());
    std::iota(members.begin(), members.end(), 0);
    if (uncovered)
        occluders.space = build_space({opaque, tree, faces, *uncovered}, members, run.jobs);
    if (!uncovered || !occluders.space) {
        run.diagnostics.note(run.input, "too-tangled",
                             "the brushes cross each other too often to work out what they hide; every cell is drawn");
        return occluders;
    }
    DiagnosticLog said_before;
    mark_open_leaves(*occluders.space, seeds_of(scene, {opaque, tree, faces, *uncovered}, said_before), outside);
    occluders.space->portals = {};
    for (std::size_t i = 0; i < faces.size(); ++i)
        add_walls(faces[i], pieces_of(faces[i], (*uncovered)[i].open), occluders);
    return occluders;
}

bool is_open(const Occluders& occluders, const Vec3& point) { return is_open(occluders, point, point); }

bool is_open(const Occluders& occluders, const Vec3& from, const Vec3& to) {
    return !occluders.space || is_open_below(*occluders.space, 0, from, to);
}

}  // namespace levelc::passes
