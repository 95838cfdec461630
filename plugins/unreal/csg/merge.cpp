// Greedy merging of neighbours. Two brushes are replaced by the space behind those of their planes that hold both.
//
//     +---+---+       +-------+          +---+            +-------+
//     | a | b |  -->  |       |          | a |       -->  |     ..|     The dotted part was neither's, so
//     |   |   |       |       |          |   +---+        |       |     it must lie behind the surface.
//     |   |   |       |       |          |   | b |        |       |
//     +---+---+       +-------+          +---+---+        +-------+
//             exact                                grown
//
// An exact merge drops only the plane between the two. A grown one fills more, and is kept only if no fragment of the
// surface passes through it: as the surface is closed, the new space is then solid too. Either way the result is
// painted afresh, and refused if one face would need two mappings. So merging changes nothing that can be seen, never
// opens a gap, and brings in no slanted plane that the source lacks.
#include "plugins/unreal/csg/merge.hpp"

#include "plugins/unreal/csg/solids.hpp"
#include "plugins/unreal/csg/thicken.hpp"

#include <levelc/contract.hpp>
#include <levelc/geometry/plane.hpp>

namespace levelc::csg {
namespace {

/// Adds the sides of `brush` that also hold `other`, and returns the rest. Nothing if `other` stands in front of a
/// face that is seen, since no convex solid with both in it leaves that face open.
std::optional<std::vector<Plane>> add_common_sides(std::vector<Facet>& sides, const ConvexBrush& brush,
                                                   const ConvexBrush& other) {
    std::vector<Plane> rest;
    for (std::size_t i = 0; i < brush.solid.facets.size(); ++i) {
        const Facet& facet = brush.solid.facets[i];
        const double reach = reach_above(facet.plane, other.corners);
        if (reach <= tolerance::shaving)
            sides.push_back({facet.plane, {}, facet.tag});
        else if (brush.paints[i] != none && reach > tolerance::skin)
            return std::nullopt;
        else
            rest.push_back(facet.plane);
    }
    return rest;
}

/// A solid that holds both brushes and has no slanted plane that they lack.
std::optional<Polyhedron> merged_hull(const ConvexBrush& a, const ConvexBrush& b, Growth growth, CsgState& state) {
    LEVELC_ASSERT(!is_gone(a) && !is_gone(b));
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

geometry::BoxTree tree_of(std::span<const ConvexBrush> brushes) {
    std::vector<Box> boxes;
    boxes.reserve(brushes.size());
    for (const ConvexBrush& brush : brushes)
        boxes.push_back(brush.solid.bounds);
    return geometry::BoxTree(boxes);
}

/// Merges neighbours until none will. `finish` turns a merged solid into a brush, or refuses it.
template <class Finish>
void merge_neighbours(std::vector<ConvexBrush>& brushes, Growth growth, const Finish& finish, CsgState& state) {
    std::vector<bool> fresh(brushes.size(), true);  // a pair is worth another try only if one of them has changed
    for (bool merged = brushes.size() > 1; std::exchange(merged, false);) {
        const geometry::BoxTree tree = tree_of(brushes);
        std::vector<bool> changed(brushes.size());
        for (Index i = 0; i < brushes.size(); ++i) {
            if (!fresh[i] || is_gone(brushes[i]))
                continue;
            for (const Index other : tree.overlapping(padded(brushes[i].solid.bounds, tolerance::touch))) {
                if (other == i || (other < i && fresh[other]) || is_gone(brushes[other]))
                    continue;
                auto solid = merged_hull(brushes[i], brushes[other], growth, state);
                if (auto brush = solid ? finish(std::move(*solid)) : std::nullopt) {
                    brushes[i] = std::move(*brush);
                    brushes[other] = {};
                    changed[i] = merged = true;
                }
            }
        }
        fresh = std::move(changed);
    }
    std::erase_if(brushes, is_gone);
}

}  // namespace

std::vector<Polyhedron> join_cells(std::vector<Polyhedron> cells, CsgState& state) {
    if (cells.size() < 2)
        return cells;
    std::vector<ConvexBrush> brushes;
    brushes.reserve(cells.size());
    for (Polyhedron& cell : cells)
        brushes.push_back(bare_brush(std::move(cell)));
    const auto accept = [](Polyhedron solid) { return std::optional(bare_brush(std::move(solid))); };
    merge_neighbours(brushes, Growth::never, accept, state);
    cells.clear();
    for (ConvexBrush& brush : brushes)
        cells.push_back(std::move(brush.solid));
    return cells;
}

std::vector<ConvexBrush> make_brushes(std::vector<Polyhedron> cells, const FragmentIndex& surface, Growth growth,
                                      CsgState& state) {
    std::vector<ConvexBrush> brushes = paint_cells(std::move(cells), surface, state);
    const auto paint = [&](Polyhedron solid) { return paint_if_fitting(std::move(solid), surface, state); };
    merge_neighbours(brushes, Growth::never, paint, state);  // first, since these merges make no overlaps
    if (growth == Growth::in_solid) {
        merge_neighbours(brushes, growth, paint, state);
        for (ConvexBrush& brush : brushes)
            thicken(brush, surface, state);
    }
    return brushes;
}

}  // namespace levelc::csg
