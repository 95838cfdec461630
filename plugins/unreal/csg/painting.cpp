// A brush's face has one texture and one alignment, but a cell's facet can lie under many fragments of the visible
// surface. The part of a fragment that lies on a facet is a decal. If a facet's decals all give the same texels, the
// largest one's paint serves. If not, the cell is split by a plane that runs between them, and both halves start over.
//
//     +---------+------+          +---------+ +------+
//     |  brick  | wood |   --->   |  brick  | | wood |
//     +---------+------+          +---------+ +------+
//
// Decals of fillers, and those no wider than the welding tolerance, never cause a split. Where no plane separates the
// decals, the largest wins. Splitting never changes what space the cells fill.
#include "plugins/unreal/csg/painting.hpp"

#include "plugins/unreal/csg/solids.hpp"

#include <levelc/contract.hpp>
#include <levelc/geometry/plane.hpp>
#include <levelc/geometry/projection.hpp>

namespace levelc::csg {
namespace {

/// A little more than touching, so that a neighbour's surface never counts as the cell's.
constexpr double inset = 1.5 * tolerance::touch;

/// The part of a fragment that lies on one facet.
struct Decal {
    Index facet = 0, paint = 0;
    Winding winding;
    double weight = 0;  // its area; 0 for one that may be painted over
};

bool is_aligned(const Facet& facet, const Fragment& fragment) {
    return dot(facet.plane.normal, fragment.plane.normal) >= tolerance::aligned;
}

/// Keeps what is nearer to the facet than to the others that are turned almost the same way.
bool keep_nearest(Winding& winding, const Polyhedron& cell, const Facet& facet, const Fragment& fragment) {
    return std::ranges::all_of(cell.facets, [&](const Facet& other) {
        if (&other == &facet || !is_aligned(other, fragment))
            return true;
        const Vec3 tilt = other.plane.normal - facet.plane.normal;
        const double size = length(tilt);
        return size == 0 || geometry::keep_behind(
                                winding, {tilt / size, (other.plane.distance - facet.plane.distance) / size - inset});
    });
}

/// Adds the fragment's decals. Returns false if it passes through the cell.
bool add_decals(std::vector<Decal>& decals, const Polyhedron& cell, const Fragment& fragment) {
    const auto limit = [&](const Facet& facet) {
        return moved_out(facet.plane, is_aligned(facet, fragment) ? tolerance::skin : -inset);
    };
    for (const Facet& facet : cell.facets)
        if (geometry::side_of(fragment.winding, limit(facet)) == Side::front)
            return true;
    Winding part = fragment.winding;
    for (const Facet& facet : cell.facets)
        if (!geometry::keep_behind(part, limit(facet)))
            return true;

    Winding deep = part;
    for (Index i = 0; i < cell.facets.size(); ++i) {
        const Facet& facet = cell.facets[i];
        if (!is_aligned(facet, fragment))
            continue;
        const Plane underside = moved_out(facet.plane, -tolerance::skin);
        if (!deep.empty())
            geometry::keep_behind(deep, underside);
        if (Winding on = part;
            geometry::keep_behind(on, flipped(underside)) && keep_nearest(on, cell, facet, fragment)) {
            const double area = geometry::area(on);
            const bool yields = fragment.filler || 2 * area < tolerance::weld * geometry::perimeter(on);
            decals.push_back({i, fragment.paint, std::move(on), yields ? 0 : area});
        }
    }
    return deep.empty();
}

bool looks_the_same(const Decal& decal, Index paint, const CsgState& state) {
    const Paint &a = state.paints[decal.paint], &b = state.paints[paint];
    return decal.paint == paint ||
           (a.material == b.material && std::ranges::all_of(decal.winding, [&](const Vec3& point) {
                const Vec2 error = geometry::texel_at(a.projection, point) - geometry::texel_at(b.projection, point);
                return dot(error, error) < tolerance::texel * tolerance::texel;
            }));
}

/// The decals of one facet, heaviest first.
using Decals = std::span<const Decal>;

/// Sets the brush's paints, and returns the decals of a facet that one paint cannot serve, if there is one.
Decals choose_paints(ConvexBrush& brush, std::vector<Decal>& decals, const CsgState& state) {
    LEVELC_ASSERT(brush.paints.size() == brush.solid.facets.size());
    std::ranges::stable_sort(decals, {}, [](const Decal& decal) { return std::pair(decal.facet, -decal.weight); });
    Decals disputed;
    for (auto first = decals.begin(); first != decals.end();) {
        const auto last =
            std::find_if(first, decals.end(), [&](const Decal& decal) { return decal.facet != first->facet; });
        const Decals firm(first, std::find_if(first, last, [](const Decal& decal) { return decal.weight == 0; }));
        brush.paints[first->facet] = first->paint;
        if (!std::ranges::all_of(firm, [&](const Decal& decal) { return looks_the_same(decal, first->paint, state); }))
            disputed = firm;
        first = last;
    }
    return disputed;
}

/// Numbers the decals so that those that look the same share a number.
std::vector<Index> group_by_look(Decals decals, CsgState& state) {
    std::vector<Index> leaders, groups;
    for (const Decal& decal : decals) {
        state.spend(leaders.size());
        const auto found =
            std::ranges::find_if(leaders, [&](Index paint) { return looks_the_same(decal, paint, state); });
        groups.push_back(static_cast<Index>(found - leaders.begin()));
        if (found == leaders.end())
            leaders.push_back(decal.paint);
    }
    return groups;
}

/// Lower is better; infinite if the plane separates nothing.
double cost_of_split(const Plane& plane, Decals decals, std::span<const Index> groups) {
    std::vector<unsigned> sides_of_group(std::ranges::max(groups) + 1);
    std::array<unsigned, 4> decals_on{}, groups_on{};
    for (std::size_t i = 0; i < decals.size(); ++i) {
        const auto side = static_cast<unsigned>(geometry::side_of(decals[i].winding, plane, tolerance::weld));
        sides_of_group[groups[i]] |= side;
        ++decals_on[side];
    }
    for (const unsigned sides : sides_of_group)
        ++groups_on[sides];
    if (decals_on[1] == 0 || decals_on[2] == 0)
        return Box::far;
    const double front = groups_on[1] + groups_on[3], back = groups_on[2] + groups_on[3];
    return front + back + std::abs(front - back) / 16 + decals_on[3] / 8.0 +
           (geometry::is_axial(plane.normal) ? 0 : 0.25);
}

/// A plane between decals that look different. The edges of source polygons are preferred, for being whole.
std::optional<EdgePlane> choose_splitter(const Polyhedron& cell, Decals decals, CsgState& state) {
    LEVELC_ASSERT(decals.size() >= 2);
    constexpr std::size_t decals_per_try = 24;
    const std::vector<Index> groups = group_by_look(decals, state);
    const Vec3& normal = cell.facets[decals[0].facet].plane.normal;
    std::optional<EdgePlane> best;
    double lowest = Box::far;
    std::vector<std::pair<Plane, double>> costs;  // neighbours share most of their edges' planes
    const auto cost_of = [&](const Plane& plane) {
        for (const auto& [known, cost] : costs)
            if (known == plane)
                return cost;
        return costs.emplace_back(plane, cost_of_split(plane, decals, groups)).second;
    };
    const auto try_edges = [&](Points polygon, double handicap) {
        state.spend(polygon.size() * (2 * decals.size() + (costs.size() + polygon.size()) / 16));
        for (std::size_t edge = 0; edge < polygon.size(); ++edge) {
            const auto splitter = edge_plane(polygon, edge, normal);
            const double cost = splitter ? cost_of(splitter->plane) + handicap : Box::far;
            if (cost < lowest && geometry::side_of(cell, splitter->plane, tolerance::touch) == Side::both) {
                lowest = cost;
                best = splitter;
            }
        }
    };
    const std::size_t rival = std::ranges::find(groups, 1U) - groups.begin();
    for (std::size_t i = 0; i < decals.size(); ++i) {
        if (i != rival && i % (1 + decals.size() / decals_per_try) != 0)
            continue;
        try_edges(state.paints[decals[i].paint].outline, 0);
        try_edges(decals[i].winding, 0.5);
    }
    return best;
}

}  // namespace

ConvexBrush bare_brush(Polyhedron solid) {
    std::vector<Vec3> corners = geometry::corners_of(solid);
    std::vector<Index> paints(solid.facets.size(), none);
    return {std::move(solid), std::move(paints), std::move(corners)};
}

std::vector<ConvexBrush> paint_cells(std::vector<Polyhedron> cells, const FragmentIndex& surface, CsgState& state) {
    std::vector<ConvexBrush> brushes;
    std::ranges::reverse(cells);
    while (!cells.empty()) {
        ConvexBrush brush = bare_brush(std::move(cells.back()));
        cells.pop_back();
        std::vector<Decal> decals;
        for (const Index fragment : surface.tree.overlapping(padded(brush.solid.bounds, tolerance::skin))) {
            state.spend(2 * brush.solid.facets.size());
            add_decals(decals, brush.solid, surface.fragments[fragment]);
        }
        const Decals disputed = choose_paints(brush, decals, state);
        if (const auto splitter = disputed.empty() ? std::nullopt : choose_splitter(brush.solid, disputed, state)) {
            state.spend(CsgState::steps_per_cell);
            geometry::Halves halves = geometry::split(brush.solid, splitter->plane, state.add_anchor(splitter->anchor));
            cells.push_back(std::move(halves.front));
            cells.push_back(std::move(halves.back));
        } else {
            brushes.push_back(std::move(brush));
        }
    }
    return brushes;
}

std::optional<ConvexBrush> paint_if_fitting(Polyhedron cell, const FragmentIndex& surface, CsgState& state) {
    constexpr std::size_t most_decals = 256;  // or a floor that grows room by room would take quadratic time
    std::vector<Decal> decals;
    bool fits = true;
    const Box reach = padded(cell.bounds, tolerance::skin);
    surface.tree.search([&](const Box& box) { return fits && overlap(box, reach); },
                        [&](Index fragment) {
                            state.spend(2 * cell.facets.size());
                            fits =
                                add_decals(decals, cell, surface.fragments[fragment]) && decals.size() <= most_decals;
                        });
    if (!fits)
        return std::nullopt;
    ConvexBrush brush = bare_brush(std::move(cell));
    return choose_paints(brush, decals, state).empty() ? std::optional(std::move(brush)) : std::nullopt;
}

}  // namespace levelc::csg
