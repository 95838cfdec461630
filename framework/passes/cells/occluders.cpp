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

/// Divides space along `solids`, and finds what of it is open. Calls `visit(level, space)` unless they are too tangled.
template <class Visit>
bool with_open_space(const Scene& scene, std::span<const Solid> solids, Outside outside, unsigned jobs,
                     const Visit& visit) {
    const std::vector<Face> faces = list_faces(scene, solids, Keep::all, jobs);
    const geometry::BoxTree tree = tree_of(solids);
    const auto uncovered = uncover_faces(faces, solids, tree, jobs);
    if (!uncovered)
        return false;
    const CutSolids level{solids, tree, faces, *uncovered};
    std::vector<Index> members(faces.size());
    std::iota(members.begin(), members.end(), 0);
    std::optional<Space> space = build_space(level, members, jobs);
    if (!space)
        return false;
    DiagnosticLog said_before;
    mark_open_leaves(*space, seeds_of(scene, level, said_before), outside);
    visit(level, std::move(*space));
    return true;
}

/// For each solid, whether sight can get into it: through an undrawn face in open space, or from a solid that it is in.
std::vector<char> solids_seen_into(const CutSolids& level, const Space& space) {
    std::vector<char> seen(level.solids.size());
    std::vector<Index> pending;
    const auto enter = [&](Index solid) {
        if (std::exchange(seen[solid], 1) == 0)
            pending.push_back(solid);
    };
    for (std::size_t i = 0; i < level.faces.size(); ++i) {
        const Face& face = level.faces[i];
        const auto is_in_the_open = [&](const geometry::Winding& piece) {
            return faces_seen_space(space, piece, face.facet->plane.normal);
        };
        if (!face.drawn && !blocks_sight(*face.solid) &&
            std::ranges::any_of(pieces_of(face, level.uncovered[i].open), is_in_the_open))
            enter(static_cast<Index>(face.solid - level.solids.data()));
    }
    while (!pending.empty()) {
        const Box around = padded(level.solids[pending.back()].shape.bounds, geometry::tolerance::contact);
        pending.pop_back();
        level.tree.each_overlapping(around, [&](Index other) {
            if (!blocks_sight(level.solids[other]))
                enter(other);
        });
    }
    return seen;
}

/// A sealing brush with no drawn face is an invisible wall, and sight passes it. But these are ones that are undrawn
/// because nobody can see them, such as the rock behind a detail. Without them, the void would become a room.
std::vector<Solid> buried_seals(const Scene& scene, std::span<const Solid> solids, unsigned jobs) {
    const auto is_undrawn_seal = [](const Solid& solid) { return solid.seals && solid.hides && !solid.drawn; };
    std::vector<Solid> walls, buried;
    if (std::ranges::none_of(solids, is_undrawn_seal))
        return buried;
    std::ranges::copy_if(solids, std::back_inserter(walls),
                         [](const Solid& solid) { return solid.model == none && solid.hides; });
    with_open_space(scene, walls, Outside::unused, jobs, [&](const CutSolids& level, const Space& space) {
        const std::vector<char> seen = solids_seen_into(level, space);
        for (std::size_t i = 0; i < walls.size(); ++i)
            if (is_undrawn_seal(walls[i]) && seen[i] == 0)
                buried.push_back(walls[i]);
    });
    return buried;
}

Occluders occluders_of(const Scene& scene, std::span<const Solid> opaque, Outside outside, Run& run) {
    Occluders occluders;
    if (opaque.empty())
        return occluders;
    for (const Solid& solid : opaque)
        extend(occluders.bounds, solid.shape.bounds);
    const auto take_walls = [&](const CutSolids& level, Space space) {
        occluders.space = std::move(space);
        occluders.space->portals = {};
        for (std::size_t i = 0; i < level.faces.size(); ++i)
            add_walls(level.faces[i], pieces_of(level.faces[i], level.uncovered[i].open), occluders);
    };
    if (!with_open_space(scene, opaque, outside, run.jobs, take_walls))
        run.diagnostics.note(run.input, "too-tangled",
                             "the brushes cross each other too often to work out what they hide; every cell is drawn");
    return occluders;
}

}  // namespace

Occluders find_occluders(const Scene& scene, std::span<const Solid> solids, Outside outside, Run& run) {
    std::vector<Solid> opaque;
    std::ranges::copy_if(solids, std::back_inserter(opaque), blocks_sight);
    Occluders occluders = occluders_of(scene, opaque, outside, run);
    const bool is_sealed = outside == Outside::unused && scene.leak_trail.empty();
    if (!is_sealed || !occluders.space || !occluders.space->leaves[geometry::Partition::beyond].seen)
        return occluders;
    const std::vector<Solid> buried = buried_seals(scene, solids, run.jobs);
    if (buried.empty())
        return occluders;
    opaque.insert(opaque.end(), buried.begin(), buried.end());
    return occluders_of(scene, opaque, outside, run);
}

bool is_open(const Occluders& occluders, const Vec3& point) { return is_open(occluders, point, point); }

bool is_open(const Occluders& occluders, const Vec3& from, const Vec3& to) {
    return !occluders.space || is_open_below(*occluders.space, 0, from, to);
}

}  // namespace levelc::passes
