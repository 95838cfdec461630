#include "plugins/unreal_csg/partition.hpp"

#include "plugins/unreal_csg/solids.hpp"

#include <levelc/geometry/plane.hpp>

namespace levelc::csg {
namespace {

/// Above this many patches, only some planes are tried and balance counts, which keeps the work near n log n.
constexpr std::size_t few_patches = 48;

/// Above this many, space is simply halved, so that no cell spans a large level.
constexpr std::size_t many_patches = 1024;

struct Region {
    Polyhedron space;
    std::vector<Patch> patches;
};

double cost_of_cut(const Plane& plane, std::span<const Patch> patches) {
    std::array<double, 4> counts{};
    for (const Patch& patch : patches)
        ++counts[static_cast<std::size_t>(geometry::side_of(patch.winding, plane, tolerance::touch))];
    const auto [on, front, back, both] = counts;
    // Axial planes go first: they keep corners whole, and confine the slanted cuts that follow.
    const double slant = geometry::is_axial(plane.normal) ? 0 : 2 + static_cast<double>(patches.size()) / 8;
    const double imbalance = patches.size() > few_patches ? std::abs(front - back) / 8 : 0;
    return both - on / 4 + slant + imbalance;
}

/// The axial plane through the median of the patches, across their longest extent.
Plane median_plane(std::span<const Patch> patches) {
    std::vector<Vec3> middles;
    middles.reserve(patches.size());
    for (const Patch& patch : patches)
        middles.push_back(geometry::middle(patch.winding));
    const Box box = geometry::bounds_of(middles);
    const std::size_t axis = geometry::major_axis(box.max - box.min);
    const auto median = middles.begin() + std::ssize(middles) / 2;
    std::ranges::nth_element(middles, median, {}, [&](const Vec3& point) { return point[axis]; });
    return axial_plane(axis, 1, std::round((*median)[axis] / 16) * 16);
}

Facet choose_cut(const Region& region, Workshop& workshop) {
    const std::span<const Patch> patches = region.patches;
    Facet best{patches[0].plane, {}, patches[0].anchor};
    double lowest = Box::far;
    const auto consider = [&](const Plane& plane, Index anchor, double handicap) {
        workshop.spend(patches.size());
        if (const double cost = cost_of_cut(plane, patches) + handicap; cost < lowest) {
            lowest = cost;
            best = {plane, {}, anchor};
        }
    };
    if (patches.size() > few_patches) {
        const Plane median = median_plane(patches);
        if (geometry::side_of(region.space, median, 1) == Side::both)
            consider(median, none, static_cast<double>(few_patches) / 8);
        if (patches.size() > many_patches && lowest < static_cast<double>(patches.size()) / 8)
            return best;
    }
    for (std::size_t i = 0; i < patches.size(); i += 1 + patches.size() / few_patches)
        consider(patches[i].plane, patches[i].anchor, 1 / (1 + geometry::area(patches[i].winding)));
    return best;
}

/// The regions in front and behind. One may have no space, if the plane only grazes the whole.
std::array<Region, 2> cut_region(Region region, const Facet& cut, Workshop& workshop) {
    workshop.spend(Workshop::steps_per_cell + 8 * region.space.facets.size() + region.patches.size());
    Region front, back;
    const Side side = geometry::side_of(region.space, cut.plane, tolerance::touch);
    if (side == Side::both) {
        geometry::Halves halves = geometry::split(region.space, cut.plane, cut.tag);
        front.space = std::move(halves.front);
        back.space = std::move(halves.back);
    } else {
        (side == Side::front ? front : back).space = std::move(region.space);
    }
    for (Patch& patch : region.patches) {
        const Side patch_side = geometry::side_of(patch.winding, cut.plane, tolerance::touch);
        if (patch_side == Side::both) {
            front.patches.push_back({patch.plane, {}, patch.anchor});
            back.patches.push_back({patch.plane, {}, patch.anchor});
            geometry::split(patch.winding, cut.plane, front.patches.back().winding, back.patches.back().winding);
        } else if (patch_side != Side::on && patch.plane != cut.plane) {
            (patch_side == Side::front ? front : back).patches.push_back(std::move(patch));
        }
    }
    return {std::move(front), std::move(back)};
}

}  // namespace

std::vector<Polyhedron> solid_cells(Polyhedron space, std::vector<Patch> patches,
                                    const std::function<bool(const Vec3&)>& is_solid, Workshop& workshop) {
    std::vector<Polyhedron> cells;
    std::vector<Region> pending;
    pending.push_back({std::move(space), {}});
    for (Patch& patch : patches)
        if (keep_inside(patch.winding, pending[0].space, -tolerance::touch))
            pending[0].patches.push_back(std::move(patch));
    while (!pending.empty()) {
        Region region = std::move(pending.back());
        pending.pop_back();
        if (region.space.facets.empty())
            continue;
        if (region.patches.empty()) {
            if (is_solid(middle_of(region.space)))
                cells.push_back(std::move(region.space));
            continue;
        }
        const Facet cut = choose_cut(region, workshop);
        for (Region& half : cut_region(std::move(region), cut, workshop))
            pending.push_back(std::move(half));
    }
    return cells;
}

}  // namespace levelc::csg
