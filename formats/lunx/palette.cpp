// Colours are points in a cube, weighted by how many pixels have them. The cluster with the largest squared error is
// split across its widest channel until there are enough, and a few rounds of k-means then move the centres. A cluster
// is split only if it holds two different colours, so none is ever empty, and few colours come through unchanged.
#include "formats/lunx/palette.hpp"

#include <levelc/contract.hpp>
#include <levelc/vec.hpp>

#include <algorithm>

namespace levelc::lunx {
namespace {

struct Shade {
    Vec3 color;
    double weight;
    std::uint16_t code;
};

struct Cluster {
    std::span<Shade> shades;
    Vec3 mean, spread;  // spread: the weighted sum of squared differences from the mean, by channel
};

Cluster cluster_of(std::span<Shade> shades) {
    Cluster cluster{shades, {}, {}};
    double weight = 0;
    for (const Shade& shade : shades) {
        cluster.mean += shade.color * shade.weight;
        weight += shade.weight;
    }
    cluster.mean = cluster.mean / weight;
    for (const Shade& shade : shades) {
        const Vec3 d = shade.color - cluster.mean;
        cluster.spread += Vec3{d.x * d.x, d.y * d.y, d.z * d.z} * shade.weight;
    }
    return cluster;
}

/// Splits the cluster with the largest error at its mean, again and again.
std::vector<Vec3> first_centres(std::span<Shade> shades, std::size_t most) {
    std::vector<Cluster> clusters{cluster_of(shades)};
    while (clusters.size() < std::min(most, shades.size())) {
        Cluster& worst =
            *std::ranges::max_element(clusters, {}, [](const Cluster& c) { return dot(c.spread, {1, 1, 1}); });
        const Vec3& spread = worst.spread;
        const std::size_t axis = spread.x >= std::max(spread.y, spread.z) ? 0 : spread.y >= spread.z ? 1 : 2;
        const auto upper = std::stable_partition(worst.shades.begin(), worst.shades.end(), [&](const Shade& shade) {
            return shade.color[axis] < worst.mean[axis];
        });
        const Cluster second = cluster_of({upper, worst.shades.end()});
        worst = cluster_of({worst.shades.begin(), upper});
        clusters.push_back(second);
    }
    std::vector<Vec3> centres(clusters.size());
    std::ranges::transform(clusters, centres.begin(), &Cluster::mean);
    return centres;
}

std::size_t nearest_centre(std::span<const Vec3> centres, const Vec3& color) {
    const auto error = [&](const Vec3& centre) { return dot(centre - color, centre - color); };
    return static_cast<std::size_t>(std::ranges::min_element(centres, {}, error) - centres.begin());
}

/// One round of k-means.
void recentre(std::vector<Vec3>& centres, std::span<const Shade> shades) {
    std::vector<Shade> sums(centres.size(), Shade{});
    for (const Shade& shade : shades) {
        Shade& sum = sums[nearest_centre(centres, shade.color)];
        sum.color += shade.color * shade.weight;
        sum.weight += shade.weight;
    }
    for (std::size_t i = 0; i < centres.size(); ++i)
        if (sums[i].weight > 0)
            centres[i] = sums[i].color / sums[i].weight;
}

}  // namespace

Indexed reduce_colors(std::span<const std::uint16_t> pixels, std::size_t most) {
    LEVELC_ASSERT(most >= 1 && most <= 256);
    if (pixels.empty())
        return {};
    std::vector<std::uint16_t> place(1U << 15U);  // of each colour: in `shades`, from 1; later in the palette
    std::vector<Shade> shades;
    for (const std::uint16_t code : pixels) {
        if (place[code] == 0) {
            shades.push_back({{1.0 * (code & 31), 1.0 * (code >> 5 & 31), 1.0 * (code >> 10)}, 0, code});
            place[code] = static_cast<std::uint16_t>(shades.size());
        }
        ++shades[place[code] - 1].weight;
    }

    std::vector<Vec3> centres = first_centres(shades, most);
    for (int round = 0; round < 3 && shades.size() > most; ++round)
        recentre(centres, shades);

    Indexed result;
    for (Vec3& centre : centres) {
        centre = {std::round(centre.x), std::round(centre.y), std::round(centre.z)};
        result.palette.push_back(static_cast<std::uint16_t>(dot(centre, {1, 32, 1024})));
    }
    for (const Shade& shade : shades)
        place[shade.code] = static_cast<std::uint16_t>(nearest_centre(centres, shade.color));
    for (const std::uint16_t code : pixels)
        result.indices.push_back(static_cast<std::uint8_t>(place[code]));
    return result;
}

}  // namespace levelc::lunx
