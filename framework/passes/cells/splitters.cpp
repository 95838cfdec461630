// Every wall that is used makes rooms and portals, and those are what visibility takes its time over. A crate, a pillar
// or a bump in the ground makes many, and hides nothing from a whole cell. A mapper would make them func_detail; here
// they are found by sampling.
//
// A wall is broad if its face is as large as a square of half a cell. A region is airy if most of it is open, and most
// of that can see a few cells' way. Where walls crowd an airy region, only the broad ones are used, and once those
// are gone it is a room as it stands. Elsewhere, as in a cave, every wall is used.
#include "framework/passes/cells/splitters.hpp"

#include <levelc/contract.hpp>
#include <levelc/geometry/plane.hpp>

namespace levelc::passes {
namespace {

using namespace geometry;

/// Fewer walls than this in a region are cheap enough to use, whatever they hide.
constexpr std::size_t crowd_of_walls = 128;

/// Favours planes that use up many walls, cut few and halve the rest; and axial ones, whose portals are bounded best.
Plane choose_splitter(std::span<const Wall> candidates, std::span<const Wall> walls) {
    constexpr std::size_t most_candidates = 24, most_counted = 512;
    LEVELC_ASSERT(!candidates.empty());
    Plane best;
    double best_score = -Box::far;
    for (std::size_t i = 0; i < candidates.size(); i += candidates.size() / most_candidates + 1) {
        const Plane& plane = candidates[i].plane;
        std::array<double, 4> counts{};
        for (std::size_t k = 0; k < walls.size(); k += walls.size() / most_counted + 1)
            ++counts[static_cast<std::size_t>(side_of(walls[k].winding, plane))];
        const auto [on, front, back, both] = counts;
        const double bonus = is_axial(plane.normal) ? 5 + on + front + back + both : 0;
        if (const double score = 5 * (on - both) - std::abs(front - back) / 2 + bonus; score > best_score) {
            best_score = score;
            best = plane;
        }
    }
    return best;
}

Box box_around(std::span<const Wall> walls) {
    Box box;
    for (const Wall& wall : walls)
        extend(box, bounds_of(wall.winding));
    return box;
}

/// Whether an axial plane passes through the middle half of a box.
bool divides_evenly(const Plane& plane, const Box& box) {
    return is_axial(plane.normal) &&
           std::abs(height_above(plane, centre(box))) <= std::abs(dot(plane.normal, box.max - box.min)) / 4;
}

/// A plane that parts the walls from a slab of solid beside them, such as the ground under a terrain.
std::optional<Plane> plane_along_solid(const Box& region, const Box& walls, const Occluders& occluders) {
    constexpr double thinnest_slab = 16;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (const auto& [outer, inner] : {std::pair(region.min[axis], std::floor(walls.min[axis]) - 1),
                                           std::pair(region.max[axis], std::ceil(walls.max[axis]) + 1)}) {
            Vec3 within = centre(walls);
            within[axis] = (outer + inner) / 2;
            if (std::abs(outer - inner) < thinnest_slab || is_open(occluders, within))
                continue;
            Plane plane{.distance = inner};
            plane.normal[axis] = 1;
            return plane;
        }
    }
    return std::nullopt;
}

/// Points spread evenly through a region, by Roberts's R3 sequence. A thin, slanted one may get few.
std::vector<Vec3> samples_of(const Polyhedron& region) {
    constexpr std::size_t wanted = 96;
    constexpr Vec3 step{0.8191725134, 0.6710436067, 0.5497004779};
    std::vector<Vec3> samples;
    for (unsigned i = 0; i < 4 * wanted && samples.size() < wanted; ++i) {
        Vec3 point;
        for (std::size_t k = 0; k < 3; ++k)
            point[k] = std::lerp(region.bounds.min[k], region.bounds.max[k], std::fmod(0.5 + step[k] * i, 1));
        if (contains(region, point))
            samples.push_back(point);
    }
    return samples;
}

bool is_airy(const Polyhedron& region, const Occluders& occluders, double cell_size) {
    constexpr double least_open = 0.6, least_in_sight = 0.5, cells_in_sight = 2;
    std::vector<Vec3> open = samples_of(region);
    const auto sampled = static_cast<double>(open.size());
    std::erase_if(open, [&](const Vec3& point) { return !is_open(occluders, point); });
    const auto count = static_cast<double>(open.size());
    if (count <= least_open * sampled)
        return false;
    double in_sight = 0;
    for (std::size_t i = 0; i < open.size(); ++i) {
        const Vec3 way = open[(7 * i + 3) % open.size()] - open[i];
        const Vec3 end = open[i] + normalized(way) * std::min(length(way), cells_in_sight * cell_size);
        in_sight += is_open(occluders, open[i], end) ? 1 : 0;
    }
    return in_sight >= least_in_sight * count;
}

}  // namespace

double longest_side(const Box& box) {
    const Vec3 size = box.max - box.min;
    return size[major_axis(size)];
}

Plane halving_plane(const Box& box) {
    const std::size_t axis = major_axis(box.max - box.min);
    Plane plane{.distance = std::round(centre(box)[axis])};
    plane.normal[axis] = 1;
    return plane;
}

std::optional<Plane> next_plane(const Polyhedron& region, std::span<Wall> walls, const Occluders& occluders,
                                double cell_size, bool may_be_free) {
    LEVELC_ASSERT(!walls.empty());
    if (walls.size() < crowd_of_walls)
        return choose_splitter(walls, walls);
    const Box bounds = box_around(walls);
    const auto is_broad = [&](const Wall& wall) { return wall.face_area >= cell_size * cell_size / 4; };
    if (std::ranges::any_of(walls, is_broad)) {
        // A narrow wall must not slice off a thin layer: one that is full of crates would never be found airy.
        const bool airy = is_airy(region, occluders, cell_size);
        const auto others = std::ranges::stable_partition(
            walls, [&](const Wall& wall) { return is_broad(wall) || (!airy && divides_evenly(wall.plane, bounds)); });
        return choose_splitter(walls.first(walls.size() - others.size()), walls);
    }
    if (const auto plane = plane_along_solid(region.bounds, bounds, occluders); plane && may_be_free)
        return plane;
    if (longest_side(region.bounds) <= cell_size / 2 || is_airy(region, occluders, cell_size))
        return std::nullopt;
    return may_be_free ? halving_plane(region.bounds) : choose_splitter(walls, walls);
}

}  // namespace levelc::passes
