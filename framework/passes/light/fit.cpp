// An iterative least squares solver (SART: Andersen and Kak, 1984). Each round measures the residual of every row, and
// moves each vertex by the weighted mean of the residuals that it has a share in. The first round gives a blurred
// picture, and later ones sharpen it. Since a row's shares sum to 1, any step below twice the mean converges.
//
// A plain least squares fit rings beside a sharp shadow, which shows as a black or a glaring vertex. So after each
// round a vertex is held near the range of the values of its own rows.
#include "framework/passes/light/fit.hpp"

#include "framework/game/shades.hpp"

#include <levelc/contract.hpp>

namespace levelc::passes {
namespace {

constexpr int fitting_rounds = 12;
constexpr double fitting_step = 1.8;

/// Samples lie inside their polygon, so a steady slope takes its corners some way beyond them.
constexpr double least_share = 0.7, greatest_share = 1.3;

struct FittedVertex {
    double weight = 0;
    Vec3 low = grey(Box::far), high{};
};

/// Calls `visit(row, its terms)`.
template <class Visit>
void each_row(std::span<const FitRows> all, const Visit& visit) {
    for (const FitRows& some : all) {
        std::span rest(some.terms);
        for (const FitRows::Row& row : some.rows) {
            visit(row, rest.first(row.term_count));
            rest = rest.subspan(row.term_count);
        }
    }
}

}  // namespace

std::vector<Vec3> fit_vertices(std::span<const FitRows> all, std::size_t vertex_count) {
    for (const FitRows& some : all)
        LEVELC_ASSERT(std::ranges::all_of(some.terms, [&](const auto& term) { return term.vertex < vertex_count; }));
    std::vector<FittedVertex> vertices(vertex_count);
    each_row(all, [&](const FitRows::Row& row, std::span<const FitRows::Term> terms) {
        for (const FitRows::Term& term : terms) {
            FittedVertex& vertex = vertices[term.vertex];
            vertex = {vertex.weight + row.weight * term.share, lesser_of(vertex.low, row.value * least_share),
                      greater_of(vertex.high, row.value * greatest_share)};
        }
    });

    std::vector<Vec3> values(vertex_count), pulls(vertex_count);
    for (int round = 0; round < fitting_rounds; ++round) {
        each_row(all, [&](const FitRows::Row& row, std::span<const FitRows::Term> terms) {
            Vec3 error = row.value;
            for (const FitRows::Term& term : terms)
                error = error - values[term.vertex] * term.share;
            for (const FitRows::Term& term : terms)
                pulls[term.vertex] += error * (row.weight * term.share);
        });
        // Plain steps at both ends: the first lands on the mean, and the last takes out what the long ones overshot.
        const double step = round == 0 || round + 1 == fitting_rounds ? 1 : fitting_step;
        for (std::size_t i = 0; i < vertex_count; ++i) {
            const FittedVertex& vertex = vertices[i];
            const Vec3 pull = std::exchange(pulls[i], {});
            if (vertex.weight > 0)
                values[i] = lesser_of(vertex.high, greater_of(vertex.low, values[i] + pull * (step / vertex.weight)));
        }
    }
    return values;
}

}  // namespace levelc::passes
