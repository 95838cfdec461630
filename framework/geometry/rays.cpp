// A tree of boxes with four children to a node, so that one pass of vector arithmetic tests all four (Wald, Benthin
// and Boulos, 2008). Each leaf is one quad or triangle.
//
// The boxes are in single precision and only ever too large: they decide what is tested, never what is hit. The
// triangles are tested in double precision, so the result is that of testing every polygon.
#include <levelc/contract.hpp>
#include <levelc/geometry/rays.hpp>
#include <levelc/geometry/winding.hpp>

namespace levelc::geometry {

struct RayCaster::Item {
    Box box;
    Index target = 0;
};

namespace {

constexpr Index ray_leaf = 1U << 31U;

/// Below this depth the items are simply halved, so no tree is deeper than another 16 levels.
constexpr unsigned deepest_weighed_split = 24;
constexpr std::size_t most_pending_nodes = 3 * (deepest_weighed_split + 16) + 4;

/// Several times the relative error of a float.
constexpr float float_slack = 0x1p-20F;

/// Products of two such numbers stay finite.
float narrowed(double value) { return static_cast<float>(std::clamp(value, -1e18, 1e18)); }

double half_surface(const Box& box) {
    const Vec3 size = box.max - box.min;
    return is_empty(box) ? 0 : size.x * size.y + size.y * size.z + size.z * size.x;
}

/// Boxes sorted by their centres into equal slices of one axis, for the surface area heuristic (Wald, 2007).
struct Bins {
    static constexpr std::size_t count = 12;

    std::size_t bin_of(const Box& box) const {
        const double place = (centre(box)[axis] - start) / width * count;
        return place > 0 ? static_cast<std::size_t>(std::min(place, count - 1.0)) : 0;
    }

    struct Cut {
        std::size_t bins = 0;  // that go to the first child; 0 if the items cannot be parted
        double cost = Box::far;
    };

    Cut best_cut() const {
        std::array<double, count> cost_from{};
        Box box;
        double total = 0;
        for (std::size_t bin = count; bin-- > 0;) {
            extend(box, boxes[bin]);
            total += sizes[bin];
            cost_from[bin] = half_surface(box) * total;
        }
        box = {};
        Cut best;
        double below = 0;
        for (std::size_t cut = 1; cut < count; ++cut) {
            extend(box, boxes[cut - 1]);
            below += sizes[cut - 1];
            const double cost = half_surface(box) * below + cost_from[cut];
            if (below > 0 && below < total && cost < best.cost)
                best = {cut, cost};
        }
        return best;
    }

    std::size_t axis = 0;
    double start = 0, width = 1;
    std::array<Box, count> boxes{};
    std::array<double, count> sizes{};
};

template <class Item>
Box box_around(std::span<Item> items) {
    Box box;
    for (const Item& item : items)
        extend(box, item.box);
    return box;
}

/// Reorders the items into two groups, neither empty, and returns the size of the first.
template <class Item>
std::size_t part_in_two(std::span<Item> items, unsigned depth) {
    LEVELC_ASSERT(items.size() >= 2);
    Box centres;
    for (const Item& item : items)
        extend(centres, centre(item.box));
    Bins best;
    Bins::Cut best_cut;
    for (std::size_t axis = 0; axis < 3 && items.size() > 2 && depth < deepest_weighed_split; ++axis) {
        Bins bins{.axis = axis, .start = centres.min[axis], .width = centres.max[axis] - centres.min[axis]};
        for (const Item& item : items) {
            const std::size_t bin = bins.bin_of(item.box);
            extend(bins.boxes[bin], item.box);
            ++bins.sizes[bin];
        }
        if (const Bins::Cut cut = bins.best_cut(); cut.cost < best_cut.cost) {
            best = bins;
            best_cut = cut;
        }
    }
    if (best_cut.bins == 0)
        return items.size() / 2;
    const auto goes_first = [&](const Item& item) { return best.bin_of(item.box) < best_cut.bins; };
    return items.size() - std::ranges::partition(items, goes_first).size();
}

/// Möller and Trumbore, 1997, with a little overlap so that nothing slips between neighbours. `start` is the ray's,
/// from the corner where the two edges meet. 0 or less for a miss.
double distance_to_triangle(const Vec3& first_edge, const Vec3& second_edge, const Vec3& start, const Vec3& direction) {
    constexpr double overlap = tolerance::ray_overlap;
    const Vec3 p = cross(direction, second_edge);
    const double scale = 1 / dot(first_edge, p), u = dot(start, p) * scale;
    if (u < -overlap || u > 1 + overlap)
        return 0;
    const Vec3 q = cross(start, first_edge);
    const double v = dot(direction, q) * scale;
    return v >= -overlap && u + v <= 1 + overlap ? dot(second_edge, q) * scale : 0;
}

/// A ray as the boxes need it.
struct CoarseRay {
    CoarseRay(const Vec3& start, const Vec3& direction) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            from[axis] = narrowed(start[axis]);
            inverse[axis] = narrowed(1 / direction[axis]);
            first_side[axis] = 2 * axis + (inverse[axis] < 0 ? 1 : 0);
        }
    }

    /// Where it enters each of four boxes, or -1 if it does not before `limit`.
    std::array<float, 4> entries(const std::array<std::array<float, 4>, 6>& sides, float limit) const {
        std::array<float, 4> result;
        for (std::size_t lane = 0; lane < 4; ++lane) {
            const auto at = [&](std::size_t axis, std::size_t flip) {
                return (sides[first_side[axis] ^ flip][lane] - from[axis]) * inverse[axis];
            };
            const auto later = [](float a, float b) { return a > b ? a : b; };
            const auto sooner = [](float a, float b) { return a < b ? a : b; };
            const float enters = later(later(at(0, 0), at(1, 0)), later(at(2, 0), 0));
            const float leaves = sooner(sooner(at(0, 1), at(1, 1)), sooner(at(2, 1), limit));
            result[lane] = enters <= leaves * (1 + float_slack) ? enters : -1;
        }
        return result;
    }

    std::array<float, 3> from, inverse;
    std::array<std::size_t, 3> first_side;
};

/// A stack of the nodes and targets whose boxes a ray enters, and where it does.
struct PendingNodes {
    /// Without a branch, which no processor could predict.
    void push_if(bool wanted, Index child, float entry) {
        children[count] = child;
        entries[count] = entry;
        count += wanted ? 1 : 0;
    }

    /// Brings the nearest of those from `first` on to the top.
    void raise_nearest(std::size_t first) {
        for (std::size_t k = first + 1; k < count; ++k) {
            if (entries[k] > entries[k - 1]) {
                std::swap(entries[k], entries[k - 1]);
                std::swap(children[k], children[k - 1]);
            }
        }
    }

    std::array<Index, most_pending_nodes> children;
    std::array<float, most_pending_nodes> entries;
    std::size_t count = 0;
};

}  // namespace

RayCaster::RayCaster(std::span<const Polygon> polygons, const std::function<bool(const Polygon&)>& stops_rays) {
    std::vector<Item> items;
    for (Index i = 0; i < polygons.size(); ++i) {
        if (!stops_rays(polygons[i]))
            continue;
        const std::vector<Corner>& corners = polygons[i].corners;
        bool has_room = false;  // whether the last target can take the next triangle of the fan
        for (std::size_t k = 2; k < corners.size(); ++k) {
            const std::array points{corners[0].position, corners[k - 1].position, corners[k].position};
            if (!(area(points) > 0)) {
                has_room = false;
            } else if (std::exchange(has_room, !has_room)) {
                targets.back().spokes[2] = points[2] - points[0];
                targets.back().triangles = 2;
                extend(items.back().box, points[2]);
            } else {
                items.push_back({bounds_of(points), static_cast<Index>(targets.size())});
                targets.push_back({points[0], {points[1] - points[0], points[2] - points[0], Vec3{}}, 1, i});
            }
        }
    }
    if (!items.empty())
        build(items, 0);
}

Index RayCaster::build(std::span<Item> items, unsigned depth) {
    std::array<std::span<Item>, 4> shares{items};
    // What most rays would enter is parted first.
    const auto urgency = [&](std::span<Item> share) {
        const bool by_area = share.size() > 1 && depth < deepest_weighed_split;
        return std::pair(by_area ? half_surface(box_around(share)) : 0, share.size());
    };
    for (std::size_t count = 1; count < std::min(shares.size(), items.size()); ++count) {
        std::span<Item>& largest = *std::ranges::max_element(shares, {}, urgency);
        shares[count] = largest.subspan(part_in_two(largest, depth));
        largest = largest.first(largest.size() - shares[count].size());
    }
    const auto index = static_cast<Index>(nodes.size());
    nodes.emplace_back();
    for (std::size_t lane = 0; lane < shares.size(); ++lane) {
        const std::span<Item> share = shares[lane];
        const Index child = share.empty()       ? none
                            : share.size() == 1 ? ray_leaf | share[0].target
                                                : build(share, depth + 1);
        nodes[index].children[lane] = child;
        const Box box = padded(box_around(share), tolerance::on_plane);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const float low = narrowed(box.min[axis]), high = narrowed(box.max[axis]);
            nodes[index].sides[2 * axis][lane] = low - std::abs(low) * float_slack;
            nodes[index].sides[2 * axis + 1][lane] = high + std::abs(high) * float_slack;
        }
    }
    return index;
}

std::optional<RayHit> RayCaster::cast(const Vec3& from, const Vec3& direction, double limit, bool any_will_do) const {
    const CoarseRay ray(from, direction);
    float coarse_limit = narrowed(limit);
    std::optional<RayHit> hit;
    PendingNodes pending;
    if (!nodes.empty())
        pending.push_if(true, 0, 0);
    while (pending.count > 0) {
        const Index child = pending.children[--pending.count];
        if (child == none || pending.entries[pending.count] > coarse_limit * (1 + float_slack))
            continue;
        if ((child & ray_leaf) == 0) {
            const Node& node = nodes[child];
            const Lanes entries = ray.entries(node.sides, coarse_limit);
            const std::size_t first = pending.count;
            // Written out, since compilers leave the loop rolled and this is the hottest spot.
            pending.push_if(entries[0] >= 0, node.children[0], entries[0]);
            pending.push_if(entries[1] >= 0, node.children[1], entries[1]);
            pending.push_if(entries[2] >= 0, node.children[2], entries[2]);
            pending.push_if(entries[3] >= 0, node.children[3], entries[3]);
            if (!any_will_do)
                pending.raise_nearest(first);
            continue;
        }
        const Target& target = targets[child & ~ray_leaf];
        for (Index k = 0; k < target.triangles; ++k) {
            const double distance =
                distance_to_triangle(target.spokes[k], target.spokes[k + 1], from - target.corner, direction);
            if (distance > 0 && distance < limit) {
                hit = RayHit{distance, target.polygon};
                if (any_will_do)
                    return hit;
                limit = distance;
                coarse_limit = narrowed(limit);
            }
        }
    }
    return hit;
}

}  // namespace levelc::geometry
