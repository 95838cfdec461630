// Each leaf of the tree is one quad or triangle. The boxes are in single precision, and the triangles are tested in
// double precision, so the result is that of testing every polygon.
#include <levelc/geometry/rays.hpp>
#include <levelc/geometry/winding.hpp>

namespace levelc::geometry {
namespace {

using detail::float_slack;
using detail::most_pending_nodes;
using detail::narrowed;
using detail::WideNode;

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
    std::vector<Box> boxes;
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
                extend(boxes.back(), points[2]);
            } else {
                boxes.push_back(bounds_of(points));
                targets.push_back({points[0], {points[1] - points[0], points[2] - points[0], Vec3{}}, 1, i});
            }
        }
    }
    nodes = build_wide_tree(boxes, detail::Splitting::by_area, tolerance::on_plane);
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
        if ((child & WideNode::leaf) == 0) {
            const WideNode& node = nodes[child];
            const WideNode::Lanes entries = ray.entries(node.sides, coarse_limit);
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
        const Target& target = targets[child & ~WideNode::leaf];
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
