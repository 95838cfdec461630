// An iterative least squares solver (SART: Andersen and Kak, 1984). Each round measures the residual of every row, and
// moves each vertex by the weighted mean of the residuals that it has a share in. The first round gives a blurred
// picture, and later ones sharpen it. Since a row's shares sum to 1, any step below twice the mean converges.
//
// A plain least squares fit rings beside a sharp shadow, which shows as a black or a glaring vertex. So after each
// round a vertex is held near the range of the values of its own rows.
#include "framework/passes/light/fit.hpp"

#include <levelc/contract.hpp>
#include <levelc/parallel.hpp>

#include <numeric>

namespace levelc::passes {
namespace {

constexpr int fitting_rounds = 12;
constexpr float fitting_step = 1.8F;

/// Samples lie inside their polygon, so a steady slope takes its corners some way beyond them.
constexpr float least_share = 0.7F, greatest_share = 1.3F;

/// The products take the square of their number.
constexpr std::size_t most_coupled_vertices = 256;

using ChannelLanes = geometry::Floats<geometry::AnyCpu>;

}  // namespace

void FitRows::Sums::add(const Sums& other) {
    const auto load = [](const Channels& channels) { return ChannelLanes::from(channels.data()); };
    (load(pull) + load(other.pull)).store(pull.data());
    least(load(low), load(other.low)).store(low.data());
    greatest(load(high), load(other.high)).store(high.data());
    weight += other.weight;
}

FitRows::FitRows(std::span<const Index> vertices)
    : vertices_(vertices.begin(), vertices.end()),
      sums_(vertices.size()),
      products_(vertices.size() * products_of_a_vertex()) {}

void FitRows::add(std::span<const float> shares, const Vec3& value, double weight) {
    LEVELC_ASSERT(shares.size() == sums_.size() && weight > 0);
    const auto red = static_cast<float>(value.x), green = static_cast<float>(value.y),
               blue = static_cast<float>(value.z);
    const Channels channels{red, green, blue, std::min(red, 1.0F), std::min(green, 1.0F), std::min(blue, 1.0F)};
    const std::size_t across = products_of_a_vertex();
    for (std::size_t k = 0; k < shares.size(); ++k) {
        if (shares[k] == 0)
            continue;
        Sums row{.low = channels, .high = channels, .weight = static_cast<float>(weight) * shares[k]};
        (ChannelLanes::from(channels.data()) * row.weight).store(row.pull.data());
        sums_[k].add(row);
        for (std::size_t other = 0; other < across; ++other)
            products_[k * across + other] += row.weight * (across > 1 ? shares[other] : 1);
    }
}

std::size_t FitRows::products_of_a_vertex() const {
    return vertices_.size() <= most_coupled_vertices ? vertices_.size() : 1;
}

std::vector<FittedVertex> fit_vertices(std::span<const FitRows> all, std::size_t vertex_count, unsigned jobs) {
    using Channels = FitRows::Channels;
    const auto load = [](const Channels& channels) { return ChannelLanes::from(channels.data()); };
    std::vector<std::size_t> firsts(vertex_count + 1);  // of each vertex's products, once they are filled in
    for (const FitRows& rows : all) {
        LEVELC_ASSERT(std::ranges::all_of(rows.vertices_, [&](Index vertex) { return vertex < vertex_count; }));
        for (const Index vertex : rows.vertices_)
            firsts[vertex] += rows.products_of_a_vertex();
    }
    std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
    std::vector<FitRows::Product> products(firsts.back());
    std::vector<FitRows::Sums> totals(vertex_count);
    for (const FitRows& rows : all) {
        for (std::size_t k = 0, across = rows.products_of_a_vertex(); k < rows.vertices_.size(); ++k) {
            const Index vertex = rows.vertices_[k];
            totals[vertex].add(rows.sums_[k]);
            for (std::size_t other = 0; other < across; ++other)
                products[--firsts[vertex]] = {across > 1 ? rows.vertices_[other] : vertex,
                                              rows.products_[k * across + other]};
        }
    }

    std::vector<Channels> values(vertex_count), next(vertex_count);
    for (int round = 0; round < fitting_rounds; ++round, values.swap(next)) {
        // Plain steps at both ends: the first lands on the mean, and the last takes out what the long ones overshot.
        const float step = round == 0 || round + 1 == fitting_rounds ? 1 : fitting_step;
        parallel_for(vertex_count, jobs, 2048, [&](std::size_t i) {
            const FitRows::Sums& total = totals[i];
            ChannelLanes pull = load(total.pull);
            for (const auto [vertex, product] : std::span(products).subspan(firsts[i], firsts[i + 1] - firsts[i]))
                pull = pull - load(values[vertex]) * product;
            if (total.weight > 0)
                least(load(total.high) * greatest_share,
                      greatest(load(total.low) * least_share, load(values[i]) + pull * (step / total.weight)))
                    .store(next[i].data());
        });
    }
    std::vector<FittedVertex> fitted(vertex_count);
    std::ranges::transform(values, fitted.begin(),
                           [](const Channels& v) { return FittedVertex{{v[0], v[1], v[2]}, {v[3], v[4], v[5]}}; });
    return fitted;
}

}  // namespace levelc::passes
