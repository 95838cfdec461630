#include "plugins/common/unreal_csg/thicken.hpp"

#include "plugins/common/unreal_csg/solids.hpp"

namespace levelc::csg {
namespace {

double thickness_of(const Block& block) {
    double least = Box::far;
    for (const Facet& facet : block.solid.facets)
        least = std::min(least, reach_above(flipped(facet.plane), block.corners));
    return least;
}

/// The block with some sides moved outward by whole units, along their nearest axes, and held within `walls`.
std::optional<Polyhedron> with_sides_pushed(const Block& block, std::span<const Index> pushed, double distance,
                                            std::span<const Facet> walls, CsgState& state) {
    std::vector<Facet> sides = block.solid.facets;
    for (const Index side : pushed) {
        Facet& facet = sides[side];
        const Vec3 step = major_direction(facet.plane.normal) * distance;
        facet.plane = moved_out(facet.plane, dot(facet.plane.normal, step));
        facet.tag = state.moved_anchor(facet.tag, step);
    }
    sides.insert(sides.end(), walls.begin(), walls.end());
    add_box_sides(sides, whole_box(block.solid.bounds, distance));  // or a sharp wedge would run far
    return enclose(sides, state);
}

/// Planes straight behind the edges of the faces that are seen, which keep those from growing.
std::vector<Facet> walls_behind_edges(const Block& block, CsgState& state) {
    std::vector<Facet> walls;
    for (std::size_t side = 0; side < block.paints.size(); ++side) {
        const Facet& facet = block.solid.facets[side];
        for (std::size_t edge = 0; edge < facet.winding.size() && block.paints[side] != none; ++edge)
            if (const auto wall = edge_plane(facet.winding, edge, facet.plane.normal);
                wall && reach_above(wall->plane, block.corners) <= tolerance::shaving)
                walls.push_back({wall->plane, {}, state.add_anchor(wall->anchor)});
    }
    return walls;
}

/// The thickest block that pushing unseen sides into the solid gives: one side, else all, else all between walls.
std::optional<Block> pushed_once(const Block& block, const FragmentIndex& surface, CsgState& state) {
    std::optional<Block> best;
    double most = thickness_of(block) + tolerance::shaving;
    const auto try_pushing = [&](std::span<const Index> sides, std::span<const Facet> walls) {
        for (const double distance : {4.0, 2.0, 1.0}) {
            if (most >= tolerance::sliver)
                return;
            auto solid = with_sides_pushed(block, sides, distance, walls, state);
            auto grown = solid ? paint_if_fitting(std::move(*solid), surface, state) : std::nullopt;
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
    try_pushing(unseen, walls_behind_edges(block, state));
    return best;
}

}  // namespace

void thicken(Block& block, const FragmentIndex& surface, CsgState& state) {
    constexpr int most_pushes = 4;  // each of at most 4 units and a rounding, within `most_thickening`
    for (int push = 0; push < most_pushes && thickness_of(block) < tolerance::sliver; ++push) {
        std::optional<Block> thicker = pushed_once(block, surface, state);
        if (!thicker)
            return;
        block = std::move(*thicker);
    }
}

}  // namespace levelc::csg
