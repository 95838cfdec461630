// Bounds on the straight lines that pass through a row of openings.
//
//     source      window          target
//        | - _      |      _ - '    |
//        |     ' -  |  - '          |   what lies between the crossed lines may be seen
//        | _ - '    |   ' - _       |
//
// Each shape is known only by how far it reaches in 16 directions (a discrete oriented polytope), so joining two beams
// or clipping one is a few operations on short arrays. Every bound errs on the wide side.
#pragma once

#include "framework/geometry/lanes.hpp"

#include <levelc/geometry/winding.hpp>

#include <array>

namespace levelc::passes {

/// A convex bound: how far a shape reaches in each of 16 fixed directions. Direction `k + 8` is opposite to `k`.
struct Extent {
    static constexpr std::size_t half = geometry::lane_count, size = 2 * half;
    static constexpr std::array<Vec3, half> directions{
        {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}, {1, -1, 0}, {1, 0, 1}, {0, 1, 1}, {1, 1, -2}}};

    alignas(32) std::array<float, size> reach{};
};

/// Padded by far more than the arithmetic below can lose.
inline Extent extent_of(geometry::Points points, const Vec3& origin) {
    constexpr float padding = 1.0F / 16;
    Extent extent;
    extent.reach.fill(std::numeric_limits<float>::lowest());
    for (const Vec3& point : points) {
        for (std::size_t k = 0; k < Extent::half; ++k) {
            const auto along = static_cast<float>(dot(Extent::directions[k], point - origin));
            extent.reach[k] = std::max(extent.reach[k], along + padding);
            extent.reach[k + Extent::half] = std::max(extent.reach[k + Extent::half], padding - along);
        }
    }
    return extent;
}

/// An extent in two registers: the directions, and their opposites.
template <class Cpu>
struct Reach {
    using Floats = geometry::Floats<Cpu>;

    static Reach of(const Extent& extent) {
        return {Floats::from(extent.reach.data()), Floats::from(&extent.reach[Extent::half])};
    }

    void store(Extent& extent) const {
        forth.store(extent.reach.data());
        back.store(&extent.reach[Extent::half]);
    }

    Floats forth, back;
};

template <class Cpu>
bool holds(const Extent& extent, const Reach<Cpu>& other) {
    const auto own = Reach<Cpu>::of(extent);
    return (where_less(own.forth, other.forth) | where_less(own.back, other.back)) == 0;
}

/// Makes `extent` hold `other`, with some slack as far as `most` allows.
template <class Cpu>
void widen(Extent& extent, const Reach<Cpu>& other, float slack, const Extent& most) {
    const auto own = Reach<Cpu>::of(extent), limit = Reach<Cpu>::of(most);
    Reach<Cpu>{greatest(own.forth, least(other.forth + slack, limit.forth)),
               greatest(own.back, least(other.back + slack, limit.back))}
        .store(extent);
}

/// Whether a line whose direction has the octant's signs can make any way in a direction.
inline bool can_head(const Vec3& octant, const Vec3& direction) {
    return octant.x * direction.x > 0 || octant.y * direction.y > 0 || octant.z * direction.z > 0;
}

/// The most that a beam within an octant can spread in each direction. None is 0, which has no inverse.
inline Extent slope_limits(const Vec3& octant) {
    constexpr float free = std::numeric_limits<float>::max(), barred = -1e-12F;
    Extent limits;
    for (std::size_t k = 0; k < Extent::half; ++k) {
        limits.reach[k] = can_head(octant, Extent::directions[k]) ? free : barred;
        limits.reach[k + Extent::half] = can_head(octant, -Extent::directions[k]) ? free : barred;
    }
    return limits;
}

/// What can be seen from a source through a window: the points w + t (w - s), for t >= 0. At a given t their reach in
/// each direction is linear in t, so finding where they meet a target is like casting a ray at a box.
template <class Cpu>
class Beam {
public:
    Beam(const Reach<Cpu>& source, const Reach<Cpu>& window, const Extent& slope_limits)
        : forth_(window.forth, source.back, Reach<Cpu>::of(slope_limits).forth),
          back_(window.back, source.forth, Reach<Cpu>::of(slope_limits).back) {}

    /// Shrinks `target` to the part that the beam may reach. Returns false, leaving it alone, if there is none.
    bool clip(Reach<Cpu>& target) const {
        constexpr float forever = 1e12F;
        const Floats forth = forth_.meeting(target.back), back = back_.meeting(target.forth);
        const Floats start =
            greatest_of_all(greatest(greatest(forth_.if_spreading(forth, 0), back_.if_spreading(back, 0)), 0.0F));
        const Floats end = least_of_all(least(forth_.if_spreading(forever, forth), back_.if_spreading(forever, back)));
        if (start.first() > end.first())
            return false;
        target = {least(target.forth, forth_.furthest(start, end)), least(target.back, back_.furthest(start, end))};
        return true;
    }

private:
    using Floats = geometry::Floats<Cpu>;

    /// Eight of the beam's sides.
    struct Sides {
        Sides(const Floats& window_reach, const Floats& opposite_source, const Floats& limit) : window(window_reach) {
            constexpr float least_slope = 1e-3F;
            const Floats spread = window + opposite_source;
            slope = least(if_less(greatest(spread, 0.0F - spread), least_slope, least_slope, spread), limit);
            negated_inverse = -1.0F / slope;
        }

        /// The t at which each comes up to a target.
        Floats meeting(const Floats& opposite_target) const { return (opposite_target + window) * negated_inverse; }
        Floats if_spreading(const Floats& then, const Floats& otherwise) const {
            return if_less(0.0F, slope, then, otherwise);
        }
        Floats furthest(const Floats& start, const Floats& end) const {
            return window + greatest(slope * start, slope * end);
        }

        Floats window, slope, negated_inverse;
    };

    Sides forth_, back_;
};

}  // namespace levelc::passes
