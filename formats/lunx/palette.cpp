// Colours are points in a cube, weighted by how many pixels have them. The cluster with the largest squared error is
// split across its widest channel until there are enough, and a few rounds of k-means then move the centres. A cluster
// is split only if it holds two different colours, so none is ever empty, and few colours come through unchanged.
//
// Nearest centres are found by filtering (Kanungo and others, "An Efficient k-Means Clustering Algorithm", 2002). The
// cube is an octree, and each node passes on only the centres that can be nearest to some point in it. That gives the
// answers of trying every centre on every colour.
#include "formats/lunx/palette.hpp"

#include <levelc/contract.hpp>
#include <levelc/vec.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <optional>
#include <queue>
#include <utility>

namespace levelc::lunx {
namespace {

struct ColorPoint {
    std::array<std::uint8_t, 3> channels;
    std::uint16_t shade;
    std::uint32_t weight;

    Vec3 color() const { return {1.0 * channels[0], 1.0 * channels[1], 1.0 * channels[2]}; }
};

/// The sums are whole numbers, so their order does not matter.
struct ColorSum {
    std::int64_t red = 0, green = 0, blue = 0, weight = 0;
};

ColorSum operator+(const ColorSum& a, const ColorSum& b) {
    return {a.red + b.red, a.green + b.green, a.blue + b.blue, a.weight + b.weight};
}

ColorSum operator-(const ColorSum& a, const ColorSum& b) {
    return {a.red - b.red, a.green - b.green, a.blue - b.blue, a.weight - b.weight};
}

ColorSum sum_of(std::span<const ColorPoint> points) {
    ColorSum sum;
    for (const auto& [channels, shade, pixels] : points) {
        const std::int64_t weight = pixels;
        sum = sum + ColorSum{weight * channels[0], weight * channels[1], weight * channels[2], weight};
    }
    return sum;
}

Vec3 mean_of(const ColorSum& sum) {
    return Vec3{static_cast<double>(sum.red), static_cast<double>(sum.green), static_cast<double>(sum.blue)} /
           static_cast<double>(sum.weight);
}

// ---- The first centres ----

struct Cluster {
    std::span<ColorPoint> points;
    ColorSum sum;
    Vec3 mean, spread;  // spread: the weighted sum of squared differences from the mean, by channel
};

Cluster cluster_of(std::span<ColorPoint> points, const ColorSum& sum) {
    const Vec3 mean = mean_of(sum);
    Vec3 spread;
    for (const ColorPoint& point : points) {
        const Vec3 d = point.color() - mean;
        spread += Vec3{d.x * d.x, d.y * d.y, d.z * d.z} * point.weight;
    }
    return {points, sum, mean, spread};
}

/// Moves the points below the mean of the widest channel to the front, in their order, and returns how many they are.
std::size_t partition_at_mean(const Cluster& cluster, std::span<ColorPoint> spare) {
    const Vec3& spread = cluster.spread;
    const std::size_t axis = spread.x >= std::max(spread.y, spread.z) ? 0 : spread.y >= spread.z ? 1 : 2;
    const auto first_above = static_cast<int>(std::ceil(cluster.mean[axis]));
    std::size_t below = 0, above = 0;
    // No branch could guess a point's side, so each is written to both, and only one of them moves on.
    const std::span<ColorPoint> points = cluster.points;
    for (const ColorPoint& point : points) {
        const std::size_t is_below = point.channels[axis] < first_above ? 1 : 0;
        spare[above] = point;
        points[below] = point;
        below += is_below;
        above += 1 - is_below;
    }
    std::ranges::copy(spare.first(above), cluster.points.subspan(below).begin());
    return below;
}

/// Splits the cluster with the largest error at its mean, again and again, until there are `count`.
void split_clusters(std::vector<Cluster>& clusters, std::size_t count, std::span<ColorPoint> spare) {
    using Rank = std::pair<double, std::size_t>;  // a cluster's error, negated, and its place
    std::priority_queue<Rank, std::vector<Rank>, std::greater<>> worst_first;
    const auto enqueue = [&](std::size_t i) { worst_first.emplace(-dot(clusters[i].spread, {1, 1, 1}), i); };
    for (std::size_t i = 0; i < clusters.size(); ++i)
        enqueue(i);
    while (clusters.size() < count) {
        const std::size_t worst = worst_first.top().second;
        worst_first.pop();
        const Cluster whole = clusters[worst];
        const std::span<ColorPoint> lower = whole.points.first(partition_at_mean(whole, spare));
        clusters[worst] = cluster_of(lower, sum_of(lower));
        clusters.push_back(cluster_of(whole.points.subspan(lower.size()), whole.sum - clusters[worst].sum));
        enqueue(worst);
        enqueue(clusters.size() - 1);
    }
}

// ---- The nearest centres ----

using Candidates = std::span<const std::uint8_t>;  // places among the centres, ascending

/// Of several that are as near, the first.
std::uint8_t nearest_centre(std::span<const Vec3> centres, Candidates candidates, const Vec3& color) {
    std::size_t nearest = 0;
    double least = std::numeric_limits<double>::max();
    for (const std::size_t i : candidates) {
        const double error = dot(centres[i] - color, centres[i] - color);
        nearest = error < least ? i : nearest;
        least = std::min(least, error);
    }
    return static_cast<std::uint8_t>(nearest);
}

/// Three levels below the root, so a leaf is 4 colours on a side.
class ColorOctree {
public:
    explicit ColorOctree(std::span<const ColorPoint> points) : points_(points.size()) {
        for (const ColorPoint& point : points)
            ++starts_[leaf_of(point)];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (const ColorPoint& point : points)
            points_[--starts_[leaf_of(point)]] = point;
        for (std::size_t leaf = 0; leaf < leaf_count; ++leaf)
            sums_[leaf + 1] = sums_[leaf] + sum_of(points_of(leaf, 1));
    }

    /// Calls `visit(points, their sum, their nearest centre)` until each point has had its turn.
    template <class Visit>
    void match(std::span<const Vec3> centres, const Visit& visit) const {
        std::vector<std::uint8_t> all(centres.size());
        std::iota(all.begin(), all.end(), std::uint8_t{0});
        match_within({0, leaf_count, {15.5, 15.5, 15.5}, 16}, centres, all, visit);
    }

private:
    static constexpr std::size_t leaf_count = 512;

    struct Node {
        std::size_t first_leaf, leaves;
        Vec3 middle;
        double half_side;
    };

    /// In Morton order, so that each node's points lie together.
    static std::size_t leaf_of(const ColorPoint& point) {
        static constexpr std::array<std::size_t, 8> spaced{0, 1, 8, 9, 64, 65, 72, 73};
        return spaced[point.channels[0] / 4] + 2 * spaced[point.channels[1] / 4] + 4 * spaced[point.channels[2] / 4];
    }

    std::span<const ColorPoint> points_of(std::size_t first_leaf, std::size_t leaves) const {
        return {points_.data() + starts_[first_leaf], points_.data() + starts_[first_leaf + leaves]};
    }

    /// A centre is dropped if the one nearest to the node's middle is nearer at every corner, by more than rounding.
    static Candidates filtered(const Node& node, std::span<const Vec3> centres, Candidates candidates,
                               std::span<std::uint8_t> room) {
        constexpr double rounding = 1e-9;
        const Vec3 best = centres[nearest_centre(centres, candidates, node.middle)];
        const double limit = dot(best - node.middle, best - node.middle) + rounding, width = 2 * node.half_side - 1;
        std::size_t count = 0;
        for (const std::uint8_t i : candidates) {
            const Vec3 offset = centres[i] - node.middle, apart = centres[i] - best;
            const double most_gain = width * (std::abs(apart.x) + std::abs(apart.y) + std::abs(apart.z));
            room[count] = i;
            count += dot(offset, offset) - most_gain <= limit ? 1 : 0;
        }
        return room.first(count);
    }

    template <class Visit>
    void match_within(const Node& node, std::span<const Vec3> centres, Candidates candidates,
                      const Visit& visit) const {
        constexpr std::size_t few_points = 4, few_trials = 256;  // for which filtering costs more than it saves
        const std::span<const ColorPoint> points = points_of(node.first_leaf, node.leaves);
        std::array<std::uint8_t, 256> room;
        if (points.size() > few_points)
            candidates = filtered(node, centres, candidates, room);
        if (candidates.size() == 1) {
            visit(points, sums_[node.first_leaf + node.leaves] - sums_[node.first_leaf], candidates[0]);
        } else if (node.leaves == 1 || points.size() <= few_points || points.size() * candidates.size() <= few_trials) {
            for (const ColorPoint& point : points)
                visit({&point, 1}, sum_of({&point, 1}), nearest_centre(centres, candidates, point.color()));
        } else {
            for (std::size_t child = 0; child < 8; ++child) {
                const auto side = [&](std::size_t bit) { return (child & bit) != 0 ? 0.5 : -0.5; };
                match_within({node.first_leaf + child * node.leaves / 8, node.leaves / 8,
                              node.middle + Vec3{side(1), side(2), side(4)} * node.half_side, node.half_side / 2},
                             centres, candidates, visit);
            }
        }
    }

    std::vector<ColorPoint> points_;
    std::array<std::uint32_t, leaf_count + 1> starts_{};  // of each leaf's points
    std::array<ColorSum, leaf_count + 1> sums_{};         // of all the points before each leaf
};

/// One round of k-means.
void recentre(std::span<Vec3> centres, const ColorOctree& octree) {
    std::vector<ColorSum> sums(centres.size());
    octree.match(centres, [&](std::span<const ColorPoint>, const ColorSum& sum, std::uint8_t centre) {
        sums[centre] = sums[centre] + sum;
    });
    for (std::size_t i = 0; i < centres.size(); ++i)
        if (sums[i].weight > 0)
            centres[i] = mean_of(sums[i]);
}

std::uint16_t rgb15_of(const Vec3& centre) { return static_cast<std::uint16_t>(dot(centre, {1, 32, 1024})); }

/// For clusters of one point each.
Indexed exact_palette(std::span<const Cluster> clusters) {
    Indexed result{.indices = std::vector<std::uint8_t>(clusters.size())};
    for (const Cluster& cluster : clusters) {
        result.indices[cluster.points[0].shade] = static_cast<std::uint8_t>(result.palette.size());
        result.palette.push_back(rgb15_of(cluster.mean));
    }
    return result;
}

Indexed refined_palette(std::span<const Cluster> clusters, const ColorOctree& octree, std::size_t shade_count) {
    std::vector<Vec3> centres(clusters.size());
    std::ranges::transform(clusters, centres.begin(), &Cluster::mean);
    for (int round = 0; round < 3; ++round)
        recentre(centres, octree);
    Indexed result{.indices = std::vector<std::uint8_t>(shade_count)};
    for (Vec3& centre : centres) {
        centre = {std::round(centre.x), std::round(centre.y), std::round(centre.z)};
        result.palette.push_back(rgb15_of(centre));
    }
    octree.match(centres, [&](std::span<const ColorPoint> points, const ColorSum&, std::uint8_t centre) {
        for (const ColorPoint& point : points)
            result.indices[point.shade] = centre;
    });
    return result;
}

}  // namespace

Histogram histogram_of(std::vector<std::uint16_t> pixels) {
    std::vector<std::uint16_t> place_of(no_color + 1);
    std::vector<Shade> shades{{no_color, 0}};
    for (std::uint16_t& pixel : pixels) {
        std::uint16_t& place = place_of[pixel];
        if (place == 0 && pixel != no_color) {
            place = static_cast<std::uint16_t>(shades.size());
            shades.push_back({pixel, 0});
        }
        ++shades[pixel = place].count;
    }
    return {{shades.begin() + 1, shades.end()}, std::move(pixels), shades[0].count > 0};
}

Indexed reduce_shades(std::span<const Shade> shades, std::size_t most) {
    return std::move(reduce_shades(shades, {&most, 1})[0]);
}

std::vector<Indexed> reduce_shades(std::span<const Shade> shades, std::span<const std::size_t> sizes) {
    LEVELC_ASSERT(sizes.empty() || (std::ranges::is_sorted(sizes) && sizes.front() >= 1 && sizes.back() <= 256));
    if (shades.empty() || sizes.empty())
        return std::vector<Indexed>(sizes.size());
    std::vector<ColorPoint> points(shades.size()), spare(shades.size());
    for (std::size_t i = 0; i < shades.size(); ++i) {
        const auto channel = [&](unsigned shift) { return static_cast<std::uint8_t>(shades[i].color >> shift & 31U); };
        points[i] = {{channel(0), channel(5), channel(10)}, static_cast<std::uint16_t>(i), shades[i].count};
    }
    std::optional<ColorOctree> octree;
    if (sizes.front() < points.size())
        octree.emplace(points);
    std::vector<Cluster> clusters{cluster_of(points, sum_of(points))};
    std::vector<Indexed> results;
    for (const std::size_t size : sizes) {
        split_clusters(clusters, std::min(size, points.size()), spare);
        results.push_back(size < points.size() ? refined_palette(clusters, *octree, points.size())
                                               : exact_palette(clusters));
    }
    return results;
}

Indexed reduce_colors(std::span<const std::uint16_t> pixels, std::size_t most) {
    const Histogram histogram = histogram_of({pixels.begin(), pixels.end()});
    LEVELC_ASSERT(!histogram.has_holes);
    Indexed result = reduce_shades(histogram.shades, most);
    const std::vector<std::uint8_t> of_shade = std::exchange(result.indices, {});
    for (const std::uint16_t place : histogram.places)
        result.indices.push_back(of_shade[place - 1]);
    return result;
}

}  // namespace levelc::lunx
