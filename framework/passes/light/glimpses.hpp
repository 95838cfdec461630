// Finding the sample at which a ray ends.
#pragma once

#include "framework/passes/light/lattice.hpp"

namespace levelc::passes {

/// A sample that another one sees, and the share of its reflected light that the other gets.
struct Glimpse {
    Index sample = 0;  // among those of all lattices
    float share = 0;   // 0 if the ray ends at none
};

/// Millions of rays end all over a level, so this keeps what they need of the lattices small enough for the cache.
class GlimpseFinder {
public:
    /// It refers to the lattices. `nearest` is as in BounceKeys.
    GlimpseFinder(std::span<const Lattice> lattices, double nearest);

    bool has_samples(Index polygon) const { return polygon != none && faces_[polygon].columns > 0; }

    /// The sample that a ray of length 1 ends at, if that faces it. The share is for a ray that stands for a steradian
    /// and meets the receiver squarely.
    Glimpse at(const geometry::Ray& ray, const geometry::RayHit& hit) const {
        constexpr float strength = 0.5;
        if (!has_samples(hit.polygon))
            return {};
        const Face& face = faces_[hit.polygon];
        const Vec3 point = ray.from + ray.direction * hit.distance;
        const Index row = part_at(along(face.to_row, point) - face.first_row_at, face.rows);
        const Row& span = rows_[face.first_row + row];
        const Index within =
            row * face.columns + part_at((along(face.along, point) - span.start) * span.scale, face.columns);
        if (along(face.normal, ray.direction) >= 0 ||
            (has_wall_[face.first_sample + within] != 0 && is_behind_wall(hit.polygon, within, point)))
            return {};
        const float nearness = std::min(static_cast<float>(hit.distance) * inverse_nearest_, 1.0F);
        return {face.first_sample + within, strength * nearness * nearness};
    }

private:
    using Floats = std::array<float, 3>;

    struct alignas(64) Face {
        Floats normal{}, along{}, to_row{};
        float first_row_at = 0;
        Index rows = 0, columns = 0, first_row = 0, first_sample = 0;
    };

    struct Row {
        float start, scale;
    };

    static float along(const Floats& axis, const Vec3& v) {
        return axis[0] * static_cast<float>(v.x) + axis[1] * static_cast<float>(v.y) +
               axis[2] * static_cast<float>(v.z);
    }

    static Index part_at(float place, Index count) {
        return static_cast<Index>(std::min(std::max(0.0F, place), static_cast<float>(count - 1)));
    }

    /// A thin wall may run through a sample's area, with the sample in the other room.
    bool is_behind_wall(Index polygon, Index sample, const Vec3& point) const {
        return height_above(lattices_[lattices_[polygon].samples[sample].wall].plane, point) < 0;
    }

    std::span<const Lattice> lattices_;
    std::vector<Face> faces_;
    std::vector<Row> rows_;
    std::vector<std::uint8_t> has_wall_;  // for each sample
    float inverse_nearest_;
};

}  // namespace levelc::passes
