// Finding values for vertices whose blends come nearest to many samples.
#pragma once

#include "framework/geometry/lanes.hpp"

#include <levelc/diagnostics.hpp>
#include <levelc/vec.hpp>

#include <span>
#include <vector>

namespace levelc::passes {

struct FittedVertex {
    Vec3 whole{};   // for the rows' values as they are
    Vec3 capped{};  // for those values with no channel above 1
};

/// The rows of a linear system that concern the vertices of one polygon, summed up into their normal equations.
class FitRows {
public:
    FitRows() = default;
    explicit FitRows(std::span<const Index> vertices);

    /// Says that a blend of the vertices should have a value, which is not negative. The shares sum to 1.
    void add(std::span<const float> shares, const Vec3& value, double weight);

    friend std::vector<FittedVertex> fit_vertices(std::span<const FitRows> all, std::size_t vertex_count,
                                                  unsigned jobs);

private:
    /// Both fits are made at once: the whole channels, the capped ones, and two lanes that are idle.
    using Channels = std::array<float, geometry::lane_count>;

    /// Over the rows in which a vertex has a share.
    struct Sums {
        static constexpr float none_yet = std::numeric_limits<float>::max();

        Channels pull{};  // that they would have on vertices of 0
        Channels low{none_yet, none_yet, none_yet, none_yet, none_yet, none_yet}, high{};  // the range of their values
        float weight = 0;

        void add(const Sums& other);
    };

    struct Product {
        Index vertex = 0;
        float value = 0;
    };

    std::size_t products_of_a_vertex() const;

    std::vector<Index> vertices_;
    std::vector<Sums> sums_;
    /// For each pair of the vertices, the weighted products of their shares. A polygon with a great many has only one
    /// number for each, which makes that vertex the plain mean of its rows.
    std::vector<float> products_;
};

/// The weighted least squares fits, where no vertex goes far beyond the values of its rows. A vertex that is in no
/// row is 0.
std::vector<FittedVertex> fit_vertices(std::span<const FitRows> all, std::size_t vertex_count, unsigned jobs);

}  // namespace levelc::passes
