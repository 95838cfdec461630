// Finding values for vertices whose blends come nearest to many samples.
#pragma once

#include <levelc/diagnostics.hpp>

#include <span>
#include <vector>

namespace levelc::passes {

/// What some samples ask for.
struct Wishes {
    struct Term {
        Index vertex = 0;
        float share = 0;  // positive; those of one wish sum to 1
    };
    struct Wish {
        Vec3 value{};       // not negative
        double weight = 0;  // positive
        Index term_count = 0;
    };
    std::vector<Wish> wishes{};
    std::vector<Term> terms{};  // those of each wish in turn
};

/// The weighted least squares fit, where no vertex goes far beyond the values that are asked of it. A vertex that no
/// wish names is 0.
std::vector<Vec3> fit_vertices(std::span<const Wishes> all, std::size_t vertex_count);

}  // namespace levelc::passes
