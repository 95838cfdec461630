// An iterative least squares solver (SART: Andersen and Kak, 1984). Each round measures the residual of every row, and
// moves each vertex by the weighted mean of the residuals that it has a share in. The first round gives a blurred
// picture, and later ones sharpen it. Since a row's shares sum to 1, any step below twice the mean converges.
//
// A plain least squares fit rings beside a sharp shadow, which shows as a black or a glaring vertex. So after each
// round a vertex is held near the range of the values of its own rows.
#include "framework/passes/light/fit.hpp"

#include <levelc/contract.hpp>

namespace levelc::passes {
namespace {

constexpr int fitting_rounds = 12;
constexpr float fitting_step = 1.8F;

/// Samples lie inside their polygon, so a steady slope takes its corners some way beyond them.
constexpr float least_share = 0.7F, greatest_share = 1.3F;

/// The products take the square of their number.
constexpr std::size_t most_coupled_vertices = 256;

using Numbers = geometry::Floats<geometry::AnyCpu>;

}  // namespace

FitRows::FitRows(std::span<const Index> vertices)
    : vertices_(vertices.begin(), vertices.end()),
      sums_(vertices.size()),
      products_(vertices.size() * (vertices.size() <= most_coupled_vertices ? vertices.size() : 1)) {
    for (Sums& sums : sums_)
        sums.low.fill(std::numeric_limits<float>::max());
}

void FitRows::add(std::span<const float> shares, const Vec3& value, double weight) {
    LEVELC_ASSERT(shares.size() == sums_.size() && weight > 0);
    const auto red = static_cast<float>(value.x), green = static_cast<float>(value.y),
               blue = static_cast<float>(value.z);
    const Channels channels{red, green, blue, std::min(red, 1.0F), std::min(green, 1.0F), std::min(blue, 1.0F)};
    const Numbers values = Numbers::from(channels.data());
    const std::size_t count = shares.size();
    for (std::size_t k = 0; k < count; ++k) {
        if (shares[k] == 0)
            continue;
        Sums& sums = sums_[k];
        const float part = static_cast<float>(weight) * shares[k];
        sums.weight += part;
        (Numbers::from(sums.pull.data()) + values * part).store(sums.pull.data());
        least(Numbers::from(sums.low.data()), values).store(sums.low.data());
        greatest(Numbers::from(sums.high.data()), values).store(sums.high.data());
        if (count > most_coupled_vertices)
            products_[k] += part;
        for (std::size_t other = 0; count <= most_coupled_vertices && other < count; ++other)
            products_[k * count + other] += part * shares[other];
    }
}

void FitRows::take_off_pulls(std::span<const Channels> values, std::span<Channels> pulls) const {
    const std::size_t count = vertices_.size();
    const auto value_at = [&](std::size_t k) { return Numbers::from(values[vertices_[k]].data()); };
    for (std::size_t k = 0; k < count; ++k) {
        Numbers pull = Numbers::from(pulls[vertices_[k]].data());
        if (count > most_coupled_vertices)
            pull = pull - value_at(k) * products_[k];
        for (std::size_t other = 0; count <= most_coupled_vertices && other < count; ++other)
            pull = pull - value_at(other) * products_[k * count + other];
        pull.store(pulls[vertices_[k]].data());
    }
}

std::vector<FittedVertex> fit_vertices(std::span<const FitRows> all, std::size_t vertex_count) {
    using Channels = FitRows::Channels;
    const auto load = [](const Channels& channels) { return Numbers::from(channels.data()); };
    FitRows::Sums no_rows;
    no_rows.low.fill(std::numeric_limits<float>::max());
    std::vector totals(vertex_count, no_rows);
    for (const FitRows& rows : all) {
        for (std::size_t k = 0; k < rows.vertices_.size(); ++k) {
            LEVELC_ASSERT(rows.vertices_[k] < vertex_count);
            const FitRows::Sums& sums = rows.sums_[k];
            FitRows::Sums& total = totals[rows.vertices_[k]];
            total.weight += sums.weight;
            (load(total.pull) + load(sums.pull)).store(total.pull.data());
            least(load(total.low), load(sums.low)).store(total.low.data());
            greatest(load(total.high), load(sums.high)).store(total.high.data());
        }
    }

    std::vector<Channels> values(vertex_count), pulls(vertex_count);
    for (int round = 0; round < fitting_rounds; ++round) {
        for (const FitRows& rows : all.first(round > 0 ? all.size() : 0))
            rows.take_off_pulls(values, pulls);
        // Plain steps at both ends: the first lands on the mean, and the last takes out what the long ones overshot.
        const float step = round == 0 || round + 1 == fitting_rounds ? 1 : fitting_step;
        for (std::size_t i = 0; i < vertex_count; ++i) {
            const FitRows::Sums& total = totals[i];
            const Numbers pull = load(total.pull) + load(std::exchange(pulls[i], {}));
            if (total.weight > 0)
                least(load(total.high) * greatest_share,
                      greatest(load(total.low) * least_share, load(values[i]) + pull * (step / total.weight)))
                    .store(values[i].data());
        }
    }
    std::vector<FittedVertex> fitted(vertex_count);
    std::ranges::transform(values, fitted.begin(),
                           [](const Channels& v) { return FittedVertex{{v[0], v[1], v[2]}, {v[3], v[4], v[5]}}; });
    return fitted;
}

}  // namespace levelc::passes
