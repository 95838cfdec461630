// Finding values for vertices whose blends come nearest to many samples.
#pragma once

#include <levelc/diagnostics.hpp>

#include <span>
#include <vector>

namespace levelc::passes {

/// Rows of a sparse linear system. Each says that a blend of some vertices should have a value.
struct FitRows {
    struct Term {
        Index vertex = 0;
        float share = 0;  // positive; those of one row sum to 1
    };
    struct Row {
        Vec3 value{};       // not negative
        double weight = 0;  // positive
        Index term_count = 0;
    };
    std::vector<Row> rows{};
    std::vector<Term> terms{};  // those of each row in turn
};

/// The weighted least squares fit, where no vertex goes far beyond the values of its rows. A vertex that is in no
/// row is 0.
std::vector<Vec3> fit_vertices(std::span<const FitRows> all, std::size_t vertex_count);

}  // namespace levelc::passes
