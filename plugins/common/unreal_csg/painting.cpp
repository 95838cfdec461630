#include "plugins/common/unreal_csg/painting.hpp"

#include "plugins/common/unreal_csg/solids.hpp"

#include <levelc/geometry/plane.hpp>
#include <levelc/geometry/projection.hpp>

namespace levelc::csg {
namespace {

/// A little more than touching, so that a neighbour's surface never counts as the cell's.
constexpr double inset = 1.5 * tolerance::touch;

/// The part of a fragment that lies on one facet.
struct Mark {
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

/// Adds the fragment's marks. Returns false if it passes through the cell.
bool add_marks(std::vector<Mark>& marks, const Polyhedron& cell, const Fragment& fragment) {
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
            marks.push_back({i, fragment.paint, std::move(on), yields ? 0 : area});
        }
    }
    return deep.empty();
}

bool looks_the_same(const Mark& mark, Index paint, const CsgState& state) {
    const Paint &a = state.paints[mark.paint], &b = state.paints[paint];
    return mark.paint == paint ||
           (a.material == b.material && std::ranges::all_of(mark.winding, [&](const Vec3& point) {
                const Vec2 error = geometry::texel_at(a.projection, point) - geometry::texel_at(b.projection, point);
                return dot(error, error) < tolerance::texel * tolerance::texel;
            }));
}

/// The marks of one facet, heaviest first.
using Marks = std::span<const Mark>;

/// Sets the block's paints, and returns the marks of a facet that one paint cannot serve, if there is one.
Marks choose_paints(Block& block, std::vector<Mark>& marks, const CsgState& state) {
    std::ranges::stable_sort(marks, {}, [](const Mark& mark) { return std::pair(mark.facet, -mark.weight); });
    Marks disputed;
    for (auto first = marks.begin(); first != marks.end();) {
        const auto last =
            std::find_if(first, marks.end(), [&](const Mark& mark) { return mark.facet != first->facet; });
        const Marks firm(first, std::find_if(first, last, [](const Mark& mark) { return mark.weight == 0; }));
        block.paints[first->facet] = first->paint;
        if (!std::ranges::all_of(firm, [&](const Mark& mark) { return looks_the_same(mark, first->paint, state); }))
            disputed = firm;
        first = last;
    }
    return disputed;
}

/// Numbers the marks so that those that look the same share a number.
std::vector<Index> group_by_look(Marks marks, CsgState& state) {
    std::vector<Index> leaders, groups;
    for (const Mark& mark : marks) {
        state.spend(leaders.size());
        const auto found =
            std::ranges::find_if(leaders, [&](Index paint) { return looks_the_same(mark, paint, state); });
        groups.push_back(static_cast<Index>(found - leaders.begin()));
        if (found == leaders.end())
            leaders.push_back(mark.paint);
    }
    return groups;
}

/// Lower is better; infinite if the plane parts nothing.
double cost_of_parting(const Plane& plane, Marks marks, std::span<const Index> groups) {
    std::vector<unsigned> sides_of_group(std::ranges::max(groups) + 1);
    std::array<unsigned, 4> marks_on{}, groups_on{};
    for (std::size_t i = 0; i < marks.size(); ++i) {
        const auto side = static_cast<unsigned>(geometry::side_of(marks[i].winding, plane, tolerance::weld));
        sides_of_group[groups[i]] |= side;
        ++marks_on[side];
    }
    for (const unsigned sides : sides_of_group)
        ++groups_on[sides];
    if (marks_on[1] == 0 || marks_on[2] == 0)
        return Box::far;
    const double front = groups_on[1] + groups_on[3], back = groups_on[2] + groups_on[3];
    return front + back + std::abs(front - back) / 16 + marks_on[3] / 8.0 +
           (geometry::is_axial(plane.normal) ? 0 : 0.25);
}

/// A plane between marks that look different. The edges of source polygons are preferred, for being whole.
std::optional<EdgePlane> choose_parting(const Polyhedron& cell, Marks marks, CsgState& state) {
    constexpr std::size_t marks_per_try = 24;
    const std::vector<Index> groups = group_by_look(marks, state);
    const Vec3& normal = cell.facets[marks[0].facet].plane.normal;
    std::optional<EdgePlane> best;
    double lowest = Box::far;
    std::vector<std::pair<Plane, double>> costs;  // neighbours share most of their edges' planes
    const auto cost_of = [&](const Plane& plane) {
        for (const auto& [known, cost] : costs)
            if (known == plane)
                return cost;
        return costs.emplace_back(plane, cost_of_parting(plane, marks, groups)).second;
    };
    const auto try_edges = [&](Points polygon, double handicap) {
        state.spend(polygon.size() * (2 * marks.size() + (costs.size() + polygon.size()) / 16));
        for (std::size_t edge = 0; edge < polygon.size(); ++edge) {
            const auto parting = edge_plane(polygon, edge, normal);
            const double cost = parting ? cost_of(parting->plane) + handicap : Box::far;
            if (cost < lowest && geometry::side_of(cell, parting->plane, tolerance::touch) == Side::both) {
                lowest = cost;
                best = parting;
            }
        }
    };
    const std::size_t rival = std::ranges::find(groups, 1U) - groups.begin();
    for (std::size_t i = 0; i < marks.size(); ++i) {
        if (i != rival && i % (1 + marks.size() / marks_per_try) != 0)
            continue;
        try_edges(state.paints[marks[i].paint].outline, 0);
        try_edges(marks[i].winding, 0.5);
    }
    return best;
}

}  // namespace

Block bare_block(Polyhedron solid) {
    std::vector<Vec3> corners = geometry::corners_of(solid);
    std::vector<Index> paints(solid.facets.size(), none);
    return {std::move(solid), std::move(paints), std::move(corners)};
}

std::vector<Block> paint_cells(std::vector<Polyhedron> cells, const FragmentIndex& surface, CsgState& state) {
    std::vector<Block> blocks;
    std::ranges::reverse(cells);
    while (!cells.empty()) {
        Block block = bare_block(std::move(cells.back()));
        cells.pop_back();
        std::vector<Mark> marks;
        for (const Index fragment : surface.tree.overlapping(padded(block.solid.bounds, tolerance::skin))) {
            state.spend(2 * block.solid.facets.size());
            add_marks(marks, block.solid, surface.fragments[fragment]);
        }
        const Marks disputed = choose_paints(block, marks, state);
        if (const auto parting = disputed.empty() ? std::nullopt : choose_parting(block.solid, disputed, state)) {
            state.spend(CsgState::steps_per_cell);
            geometry::Halves halves = geometry::split(block.solid, parting->plane, state.add_anchor(parting->anchor));
            cells.push_back(std::move(halves.front));
            cells.push_back(std::move(halves.back));
        } else {
            blocks.push_back(std::move(block));
        }
    }
    return blocks;
}

std::optional<Block> paint_if_fitting(Polyhedron cell, const FragmentIndex& surface, CsgState& state) {
    constexpr std::size_t most_marks = 256;  // or a floor that grows room by room would take quadratic time
    std::vector<Mark> marks;
    bool fits = true;
    const Box reach = padded(cell.bounds, tolerance::skin);
    surface.tree.search([&](const Box& box) { return fits && overlap(box, reach); },
                        [&](Index fragment) {
                            state.spend(2 * cell.facets.size());
                            fits = add_marks(marks, cell, surface.fragments[fragment]) && marks.size() <= most_marks;
                        });
    if (!fits)
        return std::nullopt;
    Block block = bare_block(std::move(cell));
    return choose_paints(block, marks, state).empty() ? std::optional(std::move(block)) : std::nullopt;
}

}  // namespace levelc::csg
