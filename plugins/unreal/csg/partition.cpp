// A leafy BSP, of which only the leaves are kept. A region is a convex space and the fragments inside it. It is cut by
// the plane of one of them, and those on that plane are used up; a region with none left is a cell.
//
// No fragment passes through a cell. So if the fragments include all of the boundary between solid and open, a cell is
// wholly one or the other, and one point tells which. The cells do not overlap, and together they fill the space.
// Every cut uses up a fragment or halves a region's space, so the cutting ends.
#include "plugins/unreal/csg/partition.hpp"

#include "plugins/unreal/csg/solids.hpp"

#include <levelc/contract.hpp>
#include <levelc/geometry/plane.hpp>

namespace levelc::csg {
namespace {

/// Above this many fragments, only some planes are tried and balance counts, which keeps the work near n log n.
constexpr std::size_t few_fragments = 48;

/// Above this many, space is simply halved, so that no cell spans a large level.
constexpr std::size_t many_fragments = 1024;

struct Region {
    Polyhedron space;
    std::vector<Fragment> fragments;
};

double cost_of_cut(const Plane& plane, std::span<const Fragment> fragments) {
    std::array<double, 4> counts{};
    for (const Fragment& fragment : fragments)
        ++counts[static_cast<std::size_t>(geometry::side_of(fragment.winding, plane, tolerance::touch))];
    const auto [on, front, back, both] = counts;
    // Axial planes go first: they keep corners whole, and confine the slanted cuts that follow.
    const double slant = geometry::is_axial(plane.normal) ? 0 : 2 + static_cast<double>(fragments.size()) / 8;
    const double imbalance = fragments.size() > few_fragments ? std::abs(front - back) / 8 : 0;
    return both - on / 4 + slant + imbalance;
}

/// The axial plane through the median of the fragments, across their longest extent.
Plane median_plane(std::span<const Fragment> fragments) {
    LEVELC_ASSERT(!fragments.empty());
    std::vector<Vec3> middles;
    middles.reserve(fragments.size());
    for (const Fragment& fragment : fragments)
        middles.push_back(geometry::middle(fragment.winding));
    const Box box = geometry::bounds_of(middles);
    const std::size_t axis = geometry::major_axis(box.max - box.min);
    const auto median = middles.begin() + std::ssize(middles) / 2;
    std::ranges::nth_element(middles, median, {}, [&](const Vec3& point) { return point[axis]; });
    return axial_plane(axis, 1, std::round((*median)[axis] / 16) * 16);
}

Facet choose_cut(const Region& region, CsgState& state) {
    LEVELC_ASSERT(!region.fragments.empty());
    const std::span<const Fragment> fragments = region.fragments;
    Facet best{fragments[0].plane, {}, fragments[0].anchor};
    double lowest = Box::far;
    const auto consider = [&](const Plane& plane, Index anchor, double handicap) {
        state.spend(fragments.size());
        if (const double cost = cost_of_cut(plane, fragments) + handicap; cost < lowest) {
            lowest = cost;
            best = {plane, {}, anchor};
        }
    };
    if (fragments.size() > few_fragments) {
        const Plane median = median_plane(fragments);
        if (geometry::side_of(region.space, median, 1) == Side::both)
            consider(median, none, static_cast<double>(few_fragments) / 8);
        if (fragments.size() > many_fragments && lowest < static_cast<double>(fragments.size()) / 8)
            return best;
    }
    for (std::size_t i = 0; i < fragments.size(); i += 1 + fragments.size() / few_fragments)
        consider(fragments[i].plane, fragments[i].anchor, 1 / (1 + geometry::area(fragments[i].winding)));
    return best;
}

/// The regions in front and behind. One may have no space, if the plane only grazes the whole.
std::array<Region, 2> cut_region(Region region, const Facet& cut, CsgState& state) {
    state.spend(CsgState::steps_per_cell + 8 * region.space.facets.size() + region.fragments.size());
    Region front, back;
    const Side side = geometry::side_of(region.space, cut.plane, tolerance::touch);
    if (side == Side::both) {
        geometry::Halves halves = geometry::split(region.space, cut.plane, cut.tag);
        front.space = std::move(halves.front);
        back.space = std::move(halves.back);
    } else {
        (side == Side::front ? front : back).space = std::move(region.space);
    }
    for (Fragment& fragment : region.fragments) {
        const Side fragment_side = geometry::side_of(fragment.winding, cut.plane, tolerance::touch);
        if (fragment_side == Side::both) {
            front.fragments.push_back({fragment.plane, {}, fragment.anchor});
            back.fragments.push_back({fragment.plane, {}, fragment.anchor});
            geometry::split(fragment.winding, cut.plane, front.fragments.back().winding, back.fragments.back().winding);
        } else if (fragment_side != Side::on && fragment.plane != cut.plane) {
            (fragment_side == Side::front ? front : back).fragments.push_back(std::move(fragment));
        }
    }
    return {std::move(front), std::move(back)};
}

}  // namespace

std::vector<Polyhedron> solid_cells(Polyhedron space, std::vector<Fragment> fragments,
                                    const std::function<bool(const Vec3&)>& is_solid, CsgState& state) {
    std::vector<Polyhedron> cells;
    std::vector<Region> pending;
    pending.push_back({std::move(space), {}});
    for (Fragment& fragment : fragments)
        if (keep_inside(fragment.winding, pending[0].space, -tolerance::touch))
            pending[0].fragments.push_back(std::move(fragment));
    while (!pending.empty()) {
        Region region = std::move(pending.back());
        pending.pop_back();
        if (region.space.facets.empty())
            continue;
        if (region.fragments.empty()) {
            if (is_solid(middle_of(region.space)))
                cells.push_back(std::move(region.space));
            continue;
        }
        const Facet cut = choose_cut(region, state);
        for (Region& half : cut_region(std::move(region), cut, state))
            pending.push_back(std::move(half));
    }
    return cells;
}

}  // namespace levelc::csg
