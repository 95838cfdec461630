#include "plugins/common/unreal_csg/merge.hpp"

#include "plugins/common/unreal_csg/solids.hpp"
#include "plugins/common/unreal_csg/thicken.hpp"

#include <levelc/geometry/plane.hpp>

namespace levelc::csg {
namespace {

/// Adds the sides of `block` that also hold `other`, and returns the rest. Nothing if `other` stands in front of a
/// face that is seen, since no convex solid with both in it leaves that face open.
std::optional<std::vector<Plane>> add_common_sides(std::vector<Facet>& sides, const Block& block, const Block& other) {
    std::vector<Plane> rest;
    for (std::size_t i = 0; i < block.solid.facets.size(); ++i) {
        const Facet& facet = block.solid.facets[i];
        const double reach = reach_above(facet.plane, other.corners);
        if (reach <= tolerance::shaving)
            sides.push_back({facet.plane, {}, facet.tag});
        else if (block.paints[i] != none && reach > tolerance::skin)
            return std::nullopt;
        else
            rest.push_back(facet.plane);
    }
    return rest;
}

/// A solid that holds both blocks and has no slanted plane that they lack.
std::optional<Polyhedron> wrap(const Block& a, const Block& b, Growth growth, CsgState& state) {
    constexpr double most_growth = 2;
    state.spend(a.solid.facets.size() * b.solid.facets.size() / 2);
    std::vector<Facet> sides;
    const auto rest_of_a = add_common_sides(sides, a, b);
    const auto rest_of_b = rest_of_a ? add_common_sides(sides, b, a) : std::nullopt;
    if (!rest_of_b)
        return std::nullopt;
    const bool is_exact = rest_of_a->size() == 1 && rest_of_b->size() == 1 &&
                          geometry::same_plane(rest_of_a->front(), flipped(rest_of_b->front()));
    if (is_exact)
        return enclose(sides, state);
    if (growth == Growth::never)
        return std::nullopt;
    Box bounds = a.solid.bounds;
    extend(bounds, b.solid.bounds);
    add_box_sides(sides, whole_box(bounds));
    auto solid = enclose(sides, state);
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
void merge_neighbours(std::vector<Block>& blocks, Growth growth, const Finish& finish, CsgState& state) {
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
                auto solid = wrap(blocks[i], blocks[other], growth, state);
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

}  // namespace

std::vector<Polyhedron> join_cells(std::vector<Polyhedron> cells, CsgState& state) {
    if (cells.size() < 2)
        return cells;
    std::vector<Block> blocks;
    blocks.reserve(cells.size());
    for (Polyhedron& cell : cells)
        blocks.push_back(bare_block(std::move(cell)));
    const auto accept = [](Polyhedron solid) { return std::optional(bare_block(std::move(solid))); };
    merge_neighbours(blocks, Growth::never, accept, state);
    cells.clear();
    for (Block& block : blocks)
        cells.push_back(std::move(block.solid));
    return cells;
}

std::vector<Block> make_blocks(std::vector<Polyhedron> cells, const FragmentIndex& surface, Growth growth,
                               CsgState& state) {
    std::vector<Block> blocks = paint_cells(std::move(cells), surface, state);
    const auto paint = [&](Polyhedron solid) { return paint_if_fitting(std::move(solid), surface, state); };
    merge_neighbours(blocks, Growth::never, paint, state);  // first, since these merges make no overlaps
    if (growth == Growth::in_solid) {
        merge_neighbours(blocks, growth, paint, state);
        for (Block& block : blocks)
            thicken(block, surface, state);
    }
    return blocks;
}

}  // namespace levelc::csg
