#include "plugins/unreal_csg/merge.hpp"

#include <levelc/geometry/plane.hpp>

namespace levelc::csg {
namespace {

// Tight, since whatever a merge shaves off is a crack in the level's seal.
constexpr double shaving = geometry::tolerance::on_plane;

bool is_gone(const Block& block) { return block.solid.facets.empty(); }

/// Adds the sides of `block` that also hold `other`, and returns the rest. Nothing if `other` stands in front of a
/// face that is seen, since no convex solid with both in it leaves that face open.
std::optional<std::vector<Plane>> add_common_sides(std::vector<Facet>& sides, const Block& block, const Block& other) {
    std::vector<Plane> rest;
    for (std::size_t i = 0; i < block.solid.facets.size(); ++i) {
        const Facet& facet = block.solid.facets[i];
        const double reach = reach_above(facet.plane, other.corners);
        if (reach <= shaving)
            sides.push_back({facet.plane, {}, facet.tag});
        else if (block.paints[i] != none && reach > tolerance::skin)
            return std::nullopt;
        else
            rest.push_back(facet.plane);
    }
    return rest;
}

/// A solid that holds both blocks and has no slanted plane that they lack.
std::optional<Polyhedron> wrap(const Block& a, const Block& b, Growth growth, Workshop& workshop) {
    constexpr double most_growth = 2;
    workshop.spend(a.solid.facets.size() * b.solid.facets.size() / 2);
    std::vector<Facet> sides;
    const auto rest_of_a = add_common_sides(sides, a, b);
    const auto rest_of_b = rest_of_a ? add_common_sides(sides, b, a) : std::nullopt;
    if (!rest_of_b)
        return std::nullopt;
    const bool is_exact = rest_of_a->size() == 1 && rest_of_b->size() == 1 &&
                          geometry::same_plane(rest_of_a->front(), flipped(rest_of_b->front()));
    if (is_exact)
        return enclose(sides, workshop);
    if (growth == Growth::never)
        return std::nullopt;
    Box bounds = a.solid.bounds;
    extend(bounds, b.solid.bounds);
    add_box_sides(sides, whole_box(bounds));
    auto solid = enclose(sides, workshop);
    if (solid && geometry::volume(*solid) > most_growth * (geometry::volume(a.solid) + geometry::volume(b.solid)))
        return std::nullopt;
    return solid;
}

geometry::BoxTree tree_of(std::span<const Block> blocks) {
    std::vector<Box> boxes;
    boxes.reserve(blocks.size());
    for (const Block& block : blocks)
        boxes.push_back(block.solid.bounds);
    return geometry::BoxTree(boxes);
}

/// Merges neighbours until none will. `finish` turns a merged solid into a block, or refuses it.
template <class Finish>
void merge_neighbours(std::vector<Block>& blocks, Growth growth, const Finish& finish, Workshop& workshop) {
    std::vector<bool> fresh(blocks.size(), true);  // a pair is worth another try only if one of them has changed
    for (bool merged = blocks.size() > 1; std::exchange(merged, false);) {
        const geometry::BoxTree tree = tree_of(blocks);
        std::vector<bool> changed(blocks.size());
        for (Index i = 0; i < blocks.size(); ++i) {
            if (!fresh[i] || is_gone(blocks[i]))
                continue;
            for (const Index other : tree.overlapping(padded(blocks[i].solid.bounds, tolerance::touch))) {
                if (other == i || (other < i && fresh[other]) || is_gone(blocks[other]))
                    continue;
                auto solid = wrap(blocks[i], blocks[other], growth, workshop);
                if (auto block = solid ? finish(std::move(*solid)) : std::nullopt) {
                    blocks[i] = std::move(*block);
                    blocks[other] = {};
                    changed[i] = merged = true;
                }
            }
        }
        fresh = std::move(changed);
    }
    std::erase_if(blocks, is_gone);
}

double thickness_of(const Block& block) {
    double least = Box::far;
    for (const Facet& facet : block.solid.facets)
        least = std::min(least, reach_above(flipped(facet.plane), block.corners));
    return least;
}

/// The block with some sides moved outward by whole units, along their nearest axes, and held within `walls`.
std::optional<Polyhedron> with_sides_pushed(const Block& block, std::span<const Index> pushed, double distance,
                                            std::span<const Facet> walls, Workshop& workshop) {
    std::vector<Facet> sides = block.solid.facets;
    for (const Index side : pushed) {
        Facet& facet = sides[side];
        const Vec3 step = major_direction(facet.plane.normal) * distance;
        facet.plane = moved_out(facet.plane, dot(facet.plane.normal, step));
        facet.tag = workshop.moved_anchor(facet.tag, step);
    }
    sides.insert(sides.end(), walls.begin(), walls.end());
    add_box_sides(sides, whole_box(block.solid.bounds, distance));  // or a sharp wedge would run far
    return enclose(sides, workshop);
}

/// Planes straight behind the edges of the faces that are seen, which keep those from growing.
std::vector<Facet> walls_behind_edges(const Block& block, Workshop& workshop) {
    std::vector<Facet> walls;
    for (std::size_t side = 0; side < block.paints.size(); ++side) {
        const Facet& facet = block.solid.facets[side];
        for (std::size_t edge = 0; edge < facet.winding.size() && block.paints[side] != none; ++edge)
            if (const auto wall = edge_plane(facet.winding, edge, facet.plane.normal);
                wall && reach_above(wall->plane, block.corners) <= shaving)
                walls.push_back({wall->plane, {}, workshop.add_anchor(wall->anchor)});
    }
    return walls;
}

/// The thickest block that pushing unseen sides into the solid gives: one side, else all, else all between walls.
std::optional<Block> pushed_once(const Block& block, const PatchIndex& surface, Workshop& workshop) {
    std::optional<Block> best;
    double most = thickness_of(block) + shaving;
    const auto try_pushing = [&](std::span<const Index> sides, std::span<const Facet> walls) {
        for (const double distance : {4.0, 2.0, 1.0}) {
            if (most >= tolerance::sliver)
                return;
            auto solid = with_sides_pushed(block, sides, distance, walls, workshop);
            auto grown = solid ? paint_if_fitting(std::move(*solid), surface, workshop) : std::nullopt;
            if (grown && thickness_of(*grown) > most) {
                most = thickness_of(*grown);
                best = std::move(grown);
            }
        }
    };
    std::vector<Index> unseen;
    for (Index side = 0; side < block.paints.size(); ++side)
        if (block.paints[side] == none)
            unseen.push_back(side);
    for (const Index side : unseen)
        try_pushing(std::array{side}, {});
    try_pushing(unseen, {});
    try_pushing(unseen, walls_behind_edges(block, workshop));
    return best;
}

void thicken(Block& block, const PatchIndex& surface, Workshop& workshop) {
    constexpr int most_pushes = 4;  // each of at most 4 units and a rounding, within `most_thickening`
    for (int push = 0; push < most_pushes && thickness_of(block) < tolerance::sliver; ++push) {
        std::optional<Block> thicker = pushed_once(block, surface, workshop);
        if (!thicker)
            return;
        block = std::move(*thicker);
    }
}

/// Replaces each part with what of it lies outside the solid.
void cut_away(std::vector<Polyhedron>& parts, const Polyhedron& solid, Workshop& workshop) {
    std::vector<Polyhedron> outside;
    for (Polyhedron& part : parts) {
        workshop.spend(solid.facets.size() * part.facets.size());
        const auto keeps_out = [&](const Facet& facet) { return geometry::side_of(part, facet.plane) == Side::front; };
        if (!overlap(part.bounds, solid.bounds) || std::ranges::any_of(solid.facets, keeps_out)) {
            outside.push_back(std::move(part));
            continue;
        }
        for (const Facet& facet : solid.facets) {
            geometry::Halves halves = geometry::split(part, facet.plane);
            if (!halves.front.facets.empty())
                outside.push_back(std::move(halves.front));
            part = std::move(halves.back);
        }
    }
    parts = std::move(outside);
}

bool is_covered(const Block& block, std::span<const Block* const> others, Workshop& workshop) {
    constexpr std::size_t most_parts = 64;
    const Vec3 middle = geometry::middle(block.corners);
    const auto is_held = [&](const Vec3& corner) {
        workshop.spend(others.size());
        const Vec3 probe = mix(corner, middle, 0.25);
        return std::ranges::any_of(
            others, [&](const Block* other) { return geometry::contains(other->solid, probe, shaving); });
    };
    if (!std::ranges::all_of(block.corners, is_held))
        return false;
    std::vector<Polyhedron> parts{block.solid};
    for (const Block* other : others)
        if (parts.size() < most_parts)
            cut_away(parts, other->solid, workshop);
    return parts.empty();
}

}  // namespace

std::vector<Polyhedron> join_cells(std::vector<Polyhedron> cells, Workshop& workshop) {
    if (cells.size() < 2)
        return cells;
    std::vector<Block> blocks;
    blocks.reserve(cells.size());
    for (Polyhedron& cell : cells)
        blocks.push_back(bare_block(std::move(cell)));
    const auto accept = [](Polyhedron solid) { return std::optional(bare_block(std::move(solid))); };
    merge_neighbours(blocks, Growth::never, accept, workshop);
    cells.clear();
    for (Block& block : blocks)
        cells.push_back(std::move(block.solid));
    return cells;
}

std::vector<Block> make_blocks(std::vector<Polyhedron> cells, const PatchIndex& surface, Growth growth,
                               Workshop& workshop) {
    std::vector<Block> blocks = paint_cells(std::move(cells), surface, workshop);
    const auto paint = [&](Polyhedron solid) { return paint_if_fitting(std::move(solid), surface, workshop); };
    merge_neighbours(blocks, Growth::never, paint, workshop);  // first, since these merges make no overlaps
    if (growth == Growth::in_solid) {
        merge_neighbours(blocks, growth, paint, workshop);
        for (Block& block : blocks)
            thicken(block, surface, workshop);
    }
    return blocks;
}

void drop_covered(std::span<std::vector<Block>* const> groups, Workshop& workshop) {
    std::vector<Block*> all;
    std::vector<Box> boxes;
    std::vector<std::pair<double, Index>> candidates;
    for (std::vector<Block>* group : groups) {
        for (Block& block : *group) {
            if (group->size() > 1)
                candidates.emplace_back(geometry::volume(block.solid), static_cast<Index>(all.size()));
            all.push_back(&block);
            boxes.push_back(block.solid.bounds);
        }
    }
    std::ranges::sort(candidates);
    const geometry::BoxTree tree(boxes);
    for (const auto& [volume, i] : candidates) {
        const bool is_seen = std::ranges::any_of(all[i]->paints, [](Index paint) { return paint != none; });
        std::vector<const Block*> others;
        for (const Index other : tree.overlapping(boxes[i]))
            if (other != i && !is_gone(*all[other]) && (!is_seen || other > i || !all[other]->may_be_overlaid))
                others.push_back(all[other]);
        if (is_covered(*all[i], others, workshop))
            *all[i] = {};
    }
    for (std::vector<Block>* group : groups)
        std::erase_if(*group, is_gone);
}

}  // namespace levelc::csg
