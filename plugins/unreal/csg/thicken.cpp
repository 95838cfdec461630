// Cutting leaves slivers, which are hard to select in an editor and which compilers may drop. A sliver's unseen sides
// are pushed outward by whole units, into the solid behind it.
//
//     seen  ===========         seen  ===========
//           '---------'   -->         |         |
//                                     '---------'
//
// Sides that are seen never move, and a push is kept only if the surface does not pass through the result. So the level
// looks the same, and the brush only grows: by `most_thickening` at the most.
#include "plugins/unreal/csg/thicken.hpp"

#include "plugins/unreal/csg/solids.hpp"

#include <levelc/contract.hpp>

namespace levelc::csg {
namespace {

double thickness_of(const ConvexBrush& brush) {
    double least = Box::far;
    for (const Facet& facet : brush.solid.facets)
        least = std::min(least, reach_above(flipped(facet.plane), brush.corners));
    return least;
}

/// The brush with some sides moved outward by whole units, along their nearest axes, and held within `walls`.
std::optional<Polyhedron> with_sides_pushed(const ConvexBrush& brush, std::span<const Index> pushed, double distance,
                                            std::span<const Facet> walls, CsgState& state) {
    std::vector<Facet> sides = brush.solid.facets;
    for (const Index side : pushed) {
        Facet& facet = sides[side];
        const Vec3 step = major_direction(facet.plane.normal) * distance;
        facet.plane = moved_out(facet.plane, dot(facet.plane.normal, step));
        facet.tag = state.moved_anchor(facet.tag, step);
    }
    sides.insert(sides.end(), walls.begin(), walls.end());
    add_box_sides(sides, whole_box(brush.solid.bounds, distance));  // or a sharp wedge would run far
    return enclose(sides, state);
}

/// Planes straight behind the edges of the faces that are seen, which keep those from growing.
std::vector<Facet> walls_behind_edges(const ConvexBrush& brush, CsgState& state) {
    std::vector<Facet> walls;
    for (std::size_t side = 0; side < brush.paints.size(); ++side) {
        const Facet& facet = brush.solid.facets[side];
        for (std::size_t edge = 0; edge < facet.winding.size() && brush.paints[side] != none; ++edge)
            if (const auto wall = edge_plane(facet.winding, edge, facet.plane.normal);
                wall && reach_above(wall->plane, brush.corners) <= tolerance::shaving)
                walls.push_back({wall->plane, {}, state.add_anchor(wall->anchor)});
    }
    return walls;
}

/// The thickest brush that pushing unseen sides into the solid gives: one side, else all, else all between walls.
std::optional<ConvexBrush> pushed_once(const ConvexBrush& brush, const FragmentIndex& surface, CsgState& state) {
    std::optional<ConvexBrush> best;
    double most = thickness_of(brush) + tolerance::shaving;
    const auto try_pushing = [&](std::span<const Index> sides, std::span<const Facet> walls) {
        for (const double distance : {4.0, 2.0, 1.0}) {
            if (most >= tolerance::sliver)
                return;
            auto solid = with_sides_pushed(brush, sides, distance, walls, state);
            auto grown = solid ? paint_if_fitting(std::move(*solid), surface, state) : std::nullopt;
            if (grown && thickness_of(*grown) > most) {
                most = thickness_of(*grown);
                best = std::move(grown);
            }
        }
    };
    std::vector<Index> unseen;
    for (Index side = 0; side < brush.paints.size(); ++side)
        if (brush.paints[side] == none)
            unseen.push_back(side);
    for (const Index side : unseen)
        try_pushing(std::array{side}, {});
    try_pushing(unseen, {});
    try_pushing(unseen, walls_behind_edges(brush, state));
    return best;
}

}  // namespace

void thicken(ConvexBrush& brush, const FragmentIndex& surface, CsgState& state) {
    LEVELC_ASSERT(brush.paints.size() == brush.solid.facets.size());
    constexpr int most_pushes = 4;  // each of at most 4 units and a rounding, within `most_thickening`
    for (int push = 0; push < most_pushes && thickness_of(brush) < tolerance::sliver; ++push) {
        std::optional<ConvexBrush> thicker = pushed_once(brush, surface, state);
        if (!thicker)
            return;
        brush = std::move(*thicker);
    }
}

}  // namespace levelc::csg
