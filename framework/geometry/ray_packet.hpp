// A packet's way through a RayTree. Its rays start within one box and end within another, so they stay within the
// shaft between those two. The shaft is held against the eight boxes of a node at once, and each target that it meets
// against eight rays at once:
//
//     starts +--+ - - - - - _ _
//            |  | - - - - - - - + ends
//            +--+ - - - - - ' '
#pragma once

#include "framework/geometry/ray_walk.hpp"

namespace levelc::geometry {

/// Each of its six sides moves evenly, from the starts at 0 to the ends at 1.
class Shaft {
public:
    Shaft(const Box& starts, const Box& ends) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            sides_[2 * axis] = side_between(starts.max[axis], ends.max[axis], 1);
            sides_[2 * axis + 1] = side_between(starts.min[axis], ends.min[axis], -1);
        }
    }

    /// The children whose boxes it passes through.
    template <class Cpu>
    LaneSet meets(const RayNode& node) const {
        Floats<Cpu> enters = 0, leaves = 1;
#pragma GCC unroll 6
        for (std::size_t k = 0; k < sides_.size(); ++k) {
            const Floats<Cpu> crossing =
                (Floats<Cpu>::from(&node.sides[k * lane_count]) - sides_[k].start) * sides_[k].inverse;
            enters = greatest(least(crossing, sides_[k].cap), enters);
            leaves = least(greatest(crossing, sides_[k].cap), leaves);
        }
        return where_at_most(enters, leaves * with_slack(1));
    }

private:
    /// It must be past the opposite side of a box. If it moves outwards, it gets there; if not, it leaves there.
    struct Side {
        float start, inverse;
        float cap;  // far ahead for the former and far behind for the latter, which picks without a branch
    };

    static Side side_between(double start, double end, float outwards) {
        const float inverse = start != end ? detail::narrowed(1 / (end - start)) : -outwards * 1e18F;
        return {detail::narrowed(start), inverse, std::copysign(1e37F, inverse * outwards)};
    }

    std::array<Side, 6> sides_;
};

/// A ray without a limit ends where it is sure to have left the `bounds`.
inline Shaft shaft_around(std::span<const Ray> rays, RaySet among, const Box& bounds) {
    const auto longest_axis = [](const Vec3& v) {
        return std::max(std::max(std::abs(v.x), std::abs(v.y)), std::abs(v.z));
    };
    Box starts, ends;
    each_lane(among, [&](std::size_t i) { extend(starts, rays[i].from); });
    Box all = starts;
    extend(all, bounds);
    const double across = longest_axis(all.max - all.min) + 1;
    each_lane(among, [&](std::size_t i) {
        const Ray& ray = rays[i];
        const double reach = ray.limit < Box::far ? ray.limit : across / std::max(longest_axis(ray.direction), 1e-100);
        extend(ends, ray.from + ray.direction * reach);
    });
    return {starts, ends};
}

/// A packet with each coordinate of its rays side by side.
class PacketLanes {
public:
    explicit PacketLanes(std::span<const Ray> rays) {
        for (std::size_t i = 0; i < (rays.size() + lane_count - 1) / lane_count * lane_count; ++i) {
            const Ray& ray = rays[std::min(i, rays.size() - 1)];
            put(from_, i, ray.from);
            put(direction_, i, ray.direction);
            limits_[i] = ray.limit;
        }
    }

    /// Those of the rays `among` that hit a target before their limits. It repeats the arithmetic of
    /// `try_target`, step for step.
    template <class Cpu>
    RaySet hit(const RayTarget& target, RaySet among, std::array<double, most_rays_in_a_packet>& distances) const {
        using Numbers = Doubles<Cpu>;
        RaySet hits = 0;
        for (std::size_t first = 0; first < most_rays_in_a_packet && among >> first != 0; first += lane_count) {
            const auto load = [first](const auto& row) { return Numbers::from(&row[first]); };
            const auto along = [](const Vec3& normal, const Numbers& x, const Numbers& y, const Numbers& z) {
                return normal.x * x + normal.y * y + normal.z * z;
            };
            const Numbers distance =
                (target.plane.distance - along(target.plane.normal, load(from_[0]), load(from_[1]), load(from_[2]))) /
                along(target.plane.normal, load(direction_[0]), load(direction_[1]), load(direction_[2]));
            const LaneSet crossing =
                where_less(Numbers(0), distance) & where_less(distance, load(limits_)) & among >> first;
            if (crossing == 0)
                continue;
            const auto reached = [&](std::size_t axis) {
                return load(from_[axis]) + load(direction_[axis]) * distance;
            };
            const Numbers x = reached(0), y = reached(1), z = reached(2);
            const auto inside = [&](std::size_t k) {
                return along(target.edges[k].normal, x, y, z) - target.edges[k].distance;
            };
            const Numbers least_inside = least(least(inside(0), inside(1)), least(inside(2), inside(3)));
            hits |= (where_at_most(Numbers(0), least_inside) & crossing) << first;
            distance.store(&distances[first]);
        }
        return hits;
    }

private:
    using Row = std::array<double, most_rays_in_a_packet>;

    static void put(std::array<Row, 3>& rows, std::size_t i, const Vec3& vector) {
        rows[0][i] = vector.x;
        rows[1][i] = vector.y;
        rows[2][i] = vector.z;
    }

    std::array<Row, 3> from_, direction_;
    Row limits_;
};

/// Calls `visit(target, the rays that hit it, their distances)` for each target that the rays `among` a packet may
/// hit. It returns the rays that are still of interest.
template <class Cpu, class Visit>
void walk_packet(const RayTree& tree, std::span<const Ray> rays, RaySet among, const Visit& visit) {
    const Shaft shaft = shaft_around(rays, among, tree.bounds);
    std::optional<PacketLanes> packet;  // many meet no target at all
    std::array<Index, RayTree::most_pending> pending;
    pending[0] = 0;
    for (std::size_t count = 1; count > 0 && among != 0;) {
        const Index at = pending[--count];
        if (at < RayNode::leaf) {
            const RayNode& node = tree.nodes[at];
            each_lane(shaft.meets<Cpu>(node), [&](std::size_t lane) { pending[count++] = node.children[lane]; });
            continue;
        }
        if (!packet)
            packet.emplace(rays);
        std::array<double, most_rays_in_a_packet> distances;
        const RaySet hits = packet->hit<Cpu>(tree.targets[at - RayNode::leaf], among, distances);
        among = visit(at - RayNode::leaf, hits, distances);
    }
}

}  // namespace levelc::geometry
