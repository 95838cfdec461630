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

#include <levelc/geometry/winding.hpp>

#include <array>

namespace levelc::passes {

/// A convex bound: how far a shape reaches in each of 16 fixed directions. Direction `k + 8` is opposite to `k`.
struct Extent {
    static constexpr std::size_t size = 16, half = size / 2;
    static constexpr std::array<Vec3, half> directions{
        {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}, {1, -1, 0}, {1, 0, 1}, {0, 1, 1}, {1, 1, -2}}};

    alignas(16) std::array<float, size> reach{};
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

inline bool holds(const Extent& extent, const Extent& other) {
    int beyond = 0;
    for (std::size_t k = 0; k < Extent::size; ++k)
        beyond |= other.reach[k] > extent.reach[k] ? 1 : 0;
    return beyond == 0;
}

/// Makes `extent` hold `other`, with some slack as far as `most` allows.
inline void widen(Extent& extent, const Extent& other, float slack, const Extent& most) {
    for (std::size_t k = 0; k < Extent::size; ++k)
        extent.reach[k] = std::max(extent.reach[k], std::min(other.reach[k] + slack, most.reach[k]));
}

/// Whether a line whose direction has the octant's signs can make any way in a direction.
inline bool can_head(const Vec3& octant, const Vec3& direction) {
    return octant.x * direction.x > 0 || octant.y * direction.y > 0 || octant.z * direction.z > 0;
}

using Slopes = std::array<float, Extent::size>;

/// The most that a beam within an octant can spread in each direction. None is 0, which has no inverse.
inline Slopes slope_limits(const Vec3& octant) {
    constexpr float free = std::numeric_limits<float>::max(), barred = -1e-12F;
    Slopes limits{};
    for (std::size_t k = 0; k < Extent::half; ++k) {
        limits[k] = can_head(octant, Extent::directions[k]) ? free : barred;
        limits[k + Extent::half] = can_head(octant, -Extent::directions[k]) ? free : barred;
    }
    return limits;
}

/// What can be seen from a source through a window: the points w + t (w - s), for t >= 0. At a given t their reach in
/// each direction is linear in t, so finding where they meet a target is like casting a ray at a box.
class Beam {
public:
    Beam(const Extent& source, const Extent& window, const Slopes& limits) : window_(window) {
        constexpr float least_slope = 1e-3F;
        for (std::size_t k = 0; k < Extent::half; ++k) {
            slope_[k] = window.reach[k] + source.reach[k + Extent::half];
            slope_[k + Extent::half] = window.reach[k + Extent::half] + source.reach[k];
        }
        for (std::size_t k = 0; k < Extent::size; ++k) {
            slope_[k] = std::min(std::abs(slope_[k]) < least_slope ? least_slope : slope_[k], limits[k]);
            inverse_[k] = 1 / slope_[k];
        }
    }

    /// Shrinks `target` to the part that the beam may reach. Returns false, leaving it alone, if there is none.
    bool clip(Extent& target) const {
        constexpr float forever = 1e12F;
        alignas(16) Slopes meets, starts, ends;
        for (std::size_t k = 0; k < Extent::half; ++k) {
            meets[k] = target.reach[k + Extent::half];
            meets[k + Extent::half] = target.reach[k];
        }
        for (std::size_t k = 0; k < Extent::size; ++k) {
            const float t = -(meets[k] + window_.reach[k]) * inverse_[k];
            starts[k] = slope_[k] > 0 ? t : 0;
            ends[k] = slope_[k] > 0 ? forever : t;
        }
        for (std::size_t k = 0; k < 4; ++k) {
            starts[k] = std::max(std::max(starts[k], starts[k + 4]), std::max(starts[k + 8], starts[k + 12]));
            ends[k] = std::min(std::min(ends[k], ends[k + 4]), std::min(ends[k + 8], ends[k + 12]));
        }
        const float start = std::max(std::max(std::max(starts[0], starts[1]), std::max(starts[2], starts[3])), 0.0F);
        const float end = std::min(std::min(ends[0], ends[1]), std::min(ends[2], ends[3]));
        if (start > end)
            return false;
        for (std::size_t k = 0; k < Extent::size; ++k) {
            const float furthest = window_.reach[k] + std::max(slope_[k] * start, slope_[k] * end);
            target.reach[k] = std::min(target.reach[k], furthest);
        }
        return true;
    }

private:
    Extent window_;
    alignas(16) Slopes slope_{}, inverse_{};
};

}  // namespace levelc::passes
