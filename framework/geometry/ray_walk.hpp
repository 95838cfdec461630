// One ray's way through a RayTree, nearest box first. It tests the eight boxes of a node at once.
#pragma once

#include "framework/geometry/ray_tree.hpp"

#include <levelc/geometry/wide_tree.hpp>

namespace levelc::geometry {

/// A little more than a distance, for all that single precision may have lost on the way to a box.
inline float with_slack(float distance) { return distance * (1 + detail::float_slack); }

/// During a walk a hit names a target in place of a polygon, and a miss has the ray's limit as its distance.
using TargetHit = RayHit;

/// Of two targets at one distance the first counts, whatever the order of the walk.
inline bool take_if_nearer(TargetHit& nearest, const TargetHit& hit) {
    const bool wins_tie = hit.distance == nearest.distance && nearest.polygon != none && hit.polygon < nearest.polygon;
    const bool is_nearer = hit.distance < nearest.distance || wins_tie;
    if (is_nearer)
        nearest = hit;
    return is_nearer;
}

inline bool try_target(const RayTree& tree, Index index, const Ray& ray, TargetHit& nearest) {
    const RayTarget& target = tree.targets[index];
    const double distance =
        (target.plane.distance - dot(target.plane.normal, ray.from)) / dot(target.plane.normal, ray.direction);
    const Vec3 point = ray.from + ray.direction * distance;
    const auto inside = [&](std::size_t edge) { return height_above(target.edges[edge], point) >= 0; };
    return distance > 0 && inside(0) && inside(1) && inside(2) && inside(3) &&
           take_if_nearer(nearest, {distance, index});
}

/// A ray as the boxes need it.
template <class Cpu>
class CoarseRay {
public:
    explicit CoarseRay(const Ray& ray)
        : x_(0, ray.from.x, ray.direction.x), y_(1, ray.from.y, ray.direction.y), z_(2, ray.from.z, ray.direction.z) {}

    /// The children whose boxes it enters before `limit`. `entries` gets where it does.
    LaneSet enters(const RayNode& node, const Floats<Cpu>& limit, std::array<float, lane_count>& entries) const {
        const Floats<Cpu> enters = greatest(greatest(x_.entry(node), y_.entry(node)), greatest(z_.entry(node), zero_));
        enters.store(entries.data());
        return where_at_most(enters, least(least(x_.exit(node), y_.exit(node)), least(z_.exit(node), limit)));
    }

private:
    struct Axis {
        Axis(std::size_t axis, double start, double step) {
            const float inverse = detail::narrowed(1 / step);
            from = detail::narrowed(start);
            to_entry = inverse;
            to_exit = with_slack(inverse);
            entry_side = (2 * axis + (std::signbit(inverse) ? 1 : 0)) * lane_count;
            exit_side = entry_side ^ lane_count;
        }

        Floats<Cpu> entry(const RayNode& node) const {
            return (Floats<Cpu>::from(&node.sides[entry_side]) - from) * to_entry;
        }
        Floats<Cpu> exit(const RayNode& node) const {
            return (Floats<Cpu>::from(&node.sides[exit_side]) - from) * to_exit;
        }

        Floats<Cpu> from, to_entry, to_exit;
        std::size_t entry_side, exit_side;
    };

    Axis x_, y_, z_;
    Floats<Cpu> zero_ = 0;
};

/// The children whose boxes a ray enters and which it has not been to, with the next on top.
class PendingChildren {
public:
    /// Returns one of a node's children to go on with, the nearest if they are `in_order`, and keeps the others.
    template <bool in_order>
    Index take(LaneSet entered, const RayNode& node, const std::array<float, lane_count>& entries) {
        const auto first_of = [&](LaneSet lanes) {
            const auto lane = static_cast<std::size_t>(std::countr_zero(lanes));
            return std::uint64_t{std::bit_cast<std::uint32_t>(entries[lane])} << 32U | node.children[lane];
        };
        std::uint64_t next = first_of(entered);
        const Index first = count_;
        for (LaneSet rest = entered & (entered - 1); rest != 0; rest &= rest - 1) {
            std::uint64_t other = first_of(rest);
            if (in_order)
                put_in_order(next, other);
            for (Index place = first; in_order && place < count_; ++place)
                put_in_order(other, children_[place]);
            children_[count_++] = other;
        }
        return static_cast<Index>(next);
    }

    /// None if no child is left that is entered before `limit`.
    Index next_within(float limit) {
        while (count_ > 0)
            if (const std::uint64_t child = children_[--count_];
                std::bit_cast<float>(static_cast<std::uint32_t>(child >> 32U)) <= limit)
                return static_cast<Index>(child);
        return none;
    }

private:
    /// Compilers make a branch of std::minmax, and no processor could predict it.
    static void put_in_order(std::uint64_t& lesser, std::uint64_t& greater) {
        const std::uint64_t change = (lesser ^ greater) & (0 - static_cast<std::uint64_t>(greater < lesser));
        lesser ^= change;
        greater ^= change;
    }

    /// Each has its entry above its number, since floats that are not negative sort as their bits do.
    std::array<std::uint64_t, RayTree::most_pending> children_;
    Index count_ = 0;
};

template <bool any_will_do, class Cpu>
TargetHit walk_ray(const RayTree& tree, const Ray& ray) {
    const CoarseRay<Cpu> coarse(ray);
    const RayNode* const nodes = tree.nodes.data();
    TargetHit nearest{ray.limit};
    Floats<Cpu> limit = with_slack(detail::narrowed(ray.limit));
    PendingChildren pending;
    for (Index at = 0; at != none; at = pending.next_within(limit.first())) {
        for (std::array<float, lane_count> entries; at < RayNode::leaf;) {
            const LaneSet entered = coarse.enters(nodes[at], limit, entries);
            at = entered != 0 ? pending.take<!any_will_do>(entered, nodes[at], entries) : none;
        }
        if (at != none && try_target(tree, at - RayNode::leaf, ray, nearest)) {
            if (any_will_do)
                break;
            limit = with_slack(detail::narrowed(nearest.distance));
        }
    }
    return nearest;
}

}  // namespace levelc::geometry
