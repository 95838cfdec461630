// The points of a polygon at which its light is worked out.
//
// Rows run along the polygon's longest edge, and every row has the same number of samples, however short it is. So
// all samples lie inside, and each has a neighbour on four sides:
//
//        /0 1 0 1\          The number is a sample's phase. Light that takes many rays gets a different quarter of them
//      / 2  3  2  3 \       in each phase, and `smooth` then gives every sample the mean of all four (interleaved
//    /  0   1   0   1  \    sampling: Keller and Heidrich, 2001). The rays are the same everywhere, so even light stays
//    -------------------    even, with no noise.
#pragma once

#include "framework/geometry/scratch.hpp"

#include <levelc/geometry/rays.hpp>
#include <levelc/geometry/winding.hpp>
#include <levelc/scene.hpp>

#include <span>

namespace levelc::passes {

class Walls;

inline constexpr std::size_t phase_count = 4;

struct Sample {
    Vec3 position{};
    Vec3 factor{};      // what multiplies the texture, from 0 to 2
    double area = 0;    // that it stands for; 0 if it is buried
    Index wall = none;  // a polygon that stands between it and a neighbour
    /// Whether nothing parts it from the next sample of its row, and from that of its column.
    std::array<bool, 2> linked{};
};

struct Lattice {
    std::vector<Sample> samples{};  // row by row; none if the polygon takes no light
    Index columns = 0;
    Index first_sample = 0;            // its number among the samples of all lattices
    Vec3 along{}, across{};            // unit vectors: with the rows, and from one row to the next
    double start = 0, row_height = 0;  // across the rows
    std::vector<Vec2> rows{};          // where each starts and ends along

    // Of the polygon, to find its pieces by.
    Plane plane{};
    Box bounds{};
    Index material = 0, entity = 0;
};

/// Samples about `step` apart, all of them open. The outline must be convex.
Lattice lay_lattice(geometry::Points outline, const Vec3& normal, double step);

/// Moves samples out of walls where part of their area is open, and marks the others as buried.
void avoid_walls(Lattice& lattice, const Walls& walls);

/// Finds which neighbours see each other.
void link_samples(Lattice& lattice, const geometry::RayCaster& walls);

inline std::size_t phase_of(const Lattice& lattice, Index sample) {
    return sample % lattice.columns % 2 + 2 * (sample / lattice.columns % 2);
}

/// The numbers of a few samples that lie close together, so that their rays make good packets.
using Tile = std::span<const Index>;

/// Calls `visit(tile)` until each sample has been in one.
template <class Visit>
void each_tile(const Lattice& lattice, const Visit& visit) {
    constexpr Index width = 8, height = geometry::most_rays_in_a_packet / width;
    const auto rows = static_cast<Index>(lattice.rows.size());
    std::array<Index, geometry::most_rays_in_a_packet> samples;
    for (Index top = 0; top < rows; top += height) {
        for (Index left = 0; left < lattice.columns; left += width) {
            std::size_t count = 0;
            for (Index row = top; row < std::min(top + height, rows); ++row)
                for (Index column = left; column < std::min(left + width, lattice.columns); ++column)
                    samples[count++] = row * lattice.columns + column;
            visit(Tile(samples.data(), count));
        }
    }
}

/// Of the points that lie `offset` from a tile's samples.
Box bounds_of(const Lattice& lattice, Tile tile, const Vec3& offset);

/// The sample whose area holds a point of the polygon.
Index sample_at(const Lattice& lattice, const Vec3& point);

/// The rows that may have samples within an outline in the polygon's plane.
std::span<const Sample> rows_under(const Lattice& lattice, geometry::Points outline);

/// Blends a value for each sample half and half with those of its linked neighbours, along the rows and then across.
/// Neighbours are always of the other phase, so all four phases end up with the same weight. Nothing crosses a wall.
template <class Value>
void smooth(const Lattice& lattice, std::vector<Value>& values) {
    thread_local auto& before = geometry::scratch<std::vector<Value>>();
    for (std::size_t way = 0; way < 2; ++way) {
        const std::size_t stride = way == 0 ? 1 : lattice.columns;
        before = values;
        for (std::size_t i = 0; i < values.size(); ++i) {
            const bool has_next = lattice.samples[i].linked[way];
            const bool has_last = i >= stride && lattice.samples[i - stride].linked[way];
            if (has_next || has_last)
                values[i] =
                    before[i] * 0.5 +
                    (before[has_next ? i + stride : i - stride] + before[has_last ? i - stride : i + stride]) * 0.25;
        }
    }
}

}  // namespace levelc::passes
