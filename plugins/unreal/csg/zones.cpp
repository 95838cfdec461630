// A flood over convex cells. Two cells are neighbours where a facet of one lies back to back with a facet of the other.
// The flood passes through that window unless a portal covers it.
//
//     +-----+-----+
//     |  A  :  B  |      : window
//     +=====+=====+      = portal
//     |  C  : seed|      The seed's zone is its own cell and C.
//     +-----+-----+
//
// A portal is meant to close an opening from wall to wall, so it is enough to try a window's middle. That also forgives
// a portal that stops just short of a wall. For the same reason the flood does not squeeze through slits.
#include "plugins/unreal/csg/zones.hpp"

#include "plugins/unreal/csg/solids.hpp"

#include <levelc/contract.hpp>

namespace levelc::csg {
namespace {

/// The editor takes a narrower gap for nothing.
constexpr double narrowest_window = 0.25;

/// Where the facet lies back to back with one of the other cell's; empty if nowhere.
Winding window_of(const Facet& facet, const Polyhedron& other) {
    LEVELC_ASSERT(!facet.winding.empty());
    const auto is_opposite = [&](const Facet& side) {
        return dot(side.plane.normal, facet.plane.normal) < -tolerance::parallel &&
               geometry::side_of(side.winding, facet.plane, tolerance::skin) == Side::on;
    };
    if (std::ranges::none_of(other.facets, is_opposite))
        return {};
    Winding window = facet.winding;
    for (const Facet& side : other.facets)
        if (!is_opposite(side) && !geometry::keep_behind(window, side.plane))
            return {};
    return has_width(window, narrowest_window) ? window : Winding{};
}

bool covers(const Fragment& portal, const Vec3& point, const Vec3& normal) {
    if (std::abs(dot(portal.plane.normal, normal)) < tolerance::aligned ||
        std::abs(height_above(portal.plane, point)) > narrowest_window)
        return false;
    for (std::size_t edge = 0; edge < portal.winding.size(); ++edge)
        if (const auto side = edge_plane(portal.winding, edge, portal.plane.normal);
            side && height_above(side->plane, point) > narrowest_window)
            return false;
    return true;
}

bool are_open_to_each_other(const Polyhedron& cell, const Polyhedron& other, const FragmentIndex& portals,
                            CsgState& state) {
    state.spend(cell.facets.size() * other.facets.size());
    return std::ranges::any_of(cell.facets, [&](const Facet& facet) {
        const Winding window = window_of(facet, other);
        if (window.empty())
            return false;
        const Vec3 middle = geometry::middle(window);
        const std::vector<Index> near = portals.tree.overlapping(padded({middle, middle}, narrowest_window));
        state.spend(8 * near.size());
        return std::ranges::none_of(near,
                                    [&](Index i) { return covers(portals.fragments[i], middle, facet.plane.normal); });
    });
}

}  // namespace

std::vector<std::optional<std::vector<Polyhedron>>> flood_zones(std::span<const Polyhedron> cells,
                                                                const FragmentIndex& portals, Points seeds,
                                                                CsgState& state) {
    std::vector<Box> boxes;
    boxes.reserve(cells.size());
    for (const Polyhedron& cell : cells)
        boxes.push_back(padded(cell.bounds, tolerance::skin));
    const geometry::BoxTree tree(boxes);
    std::vector<bool> is_taken(cells.size());

    std::vector<std::optional<std::vector<Polyhedron>>> zones;
    for (const Vec3& seed : seeds) {
        auto& zone = zones.emplace_back();
        const std::vector<Index> near = tree.overlapping({seed, seed});
        state.spend(8 * near.size());
        const auto start =
            std::ranges::find_if(near, [&](Index i) { return geometry::contains(cells[i], seed, tolerance::touch); });
        if (start == near.end())
            continue;
        zone.emplace();
        const auto take = [&](Index i) {
            is_taken[i] = true;
            zone->push_back(cells[i]);
        };
        if (!is_taken[*start])
            take(*start);
        for (std::size_t next = 0; next < zone->size(); ++next)
            for (const Index i : tree.overlapping((*zone)[next].bounds))
                if (!is_taken[i] && are_open_to_each_other((*zone)[next], cells[i], portals, state))
                    take(i);
    }
    return zones;
}

}  // namespace levelc::csg
