// Comparing every edge with every other would take too long. Most edges run along an axis: those are sorted into thin
// tubes along it and by where they start, so that partners end up side by side. The slanted rest go through a tree of
// boxes. Either way only suggests pairs, and `form_a_seam` decides.
#include "framework/passes/cover/seams.hpp"

#include <levelc/geometry/box_tree.hpp>
#include <levelc/geometry/plane.hpp>
#include <levelc/geometry/winding.hpp>
#include <levelc/parallel.hpp>

#include <numeric>

namespace levelc::passes {
namespace {

using EdgePair = std::pair<Index, Index>;

/// Space is divided into square tubes along each axis. An edge that strays no more than this is listed in its tubes.
constexpr double tube_width = 1, most_stray = 0.25;

/// Real levels have about one seam for each edge. Where edges are heaped up, the search stops at this many.
std::size_t most_pairs(std::span<const Edge> edges) { return 10'000 + 4 * edges.size(); }

/// How far an edge leaves the axis.
double stray_from(const Edge& edge, std::size_t axis) {
    const Vec3 along = edge.to - edge.from;
    return std::max(std::abs(along[(axis + 1) % 3]), std::abs(along[(axis + 2) % 3]));
}

bool is_slanted(const Edge& edge) {
    const Vec3 along = edge.to - edge.from;
    constexpr double level = geometry::tolerance::coplanar;
    return (std::abs(along.x) > level) + (std::abs(along.y) > level) + (std::abs(along.z) > level) > 1;
}

struct Stretch {
    std::uint64_t tube;
    double start, end;
    Index edge;
};

std::vector<Stretch> stretches_along(std::span<const Edge> edges, std::size_t axis) {
    // The odd offset keeps the coordinates that mappers use away from the tubes' walls.
    const auto tube_at = [](double across) {
        return static_cast<std::uint64_t>(std::clamp(across / tube_width + 0x1p31 + 0.4142, 0.0, 0x1p32 - 1));
    };
    const std::size_t u = (axis + 1) % 3, v = (axis + 2) % 3;
    std::vector<Stretch> stretches;
    for (Index i = 0; i < edges.size(); ++i) {
        if (stray_from(edges[i], axis) > most_stray)
            continue;
        const Box box =
            padded(geometry::bounds_of(std::array{edges[i].from, edges[i].to}), geometry::tolerance::seam / 2);
        if (geometry::major_axis(edges[i].to - edges[i].from) != axis)
            continue;
        for (std::uint64_t a = tube_at(box.min[u]); a <= tube_at(box.max[u]); ++a)
            for (std::uint64_t b = tube_at(box.min[v]); b <= tube_at(box.max[v]); ++b)
                stretches.push_back({a << 32 | b, box.min[axis], box.max[axis], i});
    }
    std::ranges::stable_sort(stretches, [](const Stretch& a, const Stretch& b) {
        return a.tube != b.tube ? a.tube < b.tube : a.start < b.start;
    });
    return stretches;
}

/// The seams along an axis, but for those between two slanted edges. One that lies in two tubes comes twice.
std::vector<EdgePair> axial_pairs(std::span<const Edge> edges, std::size_t axis) {
    const std::vector<Stretch> stretches = stretches_along(edges, axis);
    std::vector<EdgePair> pairs;
    for (auto a = stretches.begin(); a != stretches.end() && pairs.size() < most_pairs(edges); ++a) {
        const double last_start = a->end - 2 * geometry::tolerance::seam;
        for (auto b = a + 1; b != stretches.end() && b->tube == a->tube && b->start < last_start; ++b)
            if (form_a_seam(edges[a->edge], edges[b->edge]) &&
                !(is_slanted(edges[a->edge]) && is_slanted(edges[b->edge])))
                pairs.emplace_back(a->edge, b->edge);
    }
    return pairs;
}

/// Partners run opposite ways, so only those that run against a fixed heading need to be in the tree.
std::vector<EdgePair> slanted_pairs(std::span<const Edge> edges) {
    constexpr Vec3 heading{0.7853, 0.5377, 0.3069};
    std::vector<Index> with, against;
    std::vector<Box> boxes;
    for (Index i = 0; i < edges.size(); ++i)
        if (is_slanted(edges[i]))
            (dot(edges[i].to - edges[i].from, heading) > 0 ? with : against).push_back(i);
    const auto box_of = [&](Index edge) { return geometry::bounds_of(std::array{edges[edge].from, edges[edge].to}); };
    std::ranges::transform(against, std::back_inserter(boxes), box_of);
    const geometry::BoxTree tree(boxes);
    std::vector<EdgePair> pairs;
    for (const Index edge : with) {
        tree.each_overlapping(padded(box_of(edge), geometry::tolerance::seam), [&](Index found) {
            if (form_a_seam(edges[edge], edges[against[found]]))
                pairs.emplace_back(edge, against[found]);
        });
        if (pairs.size() >= most_pairs(edges))
            break;
    }
    return pairs;
}

}  // namespace

bool form_a_seam(const Edge& a, const Edge& b) {
    constexpr double near = geometry::tolerance::seam;
    if (a.from == b.to && a.to == b.from)
        return a.model == b.model && a.from != a.to;
    const Vec3 along_a = a.to - a.from, along_b = b.to - b.from;
    const double opposed = -dot(along_a, along_b), square_a = dot(along_a, along_a), square_b = dot(along_b, along_b);
    if (a.model != b.model || opposed <= 0 || opposed * opposed < 0.99 * square_a * square_b)
        return false;

    // Measured along the longer one, whose direction is the surer.
    const Edge &longer = square_a >= square_b ? a : b, &shorter = square_a >= square_b ? b : a;
    const double size = std::sqrt(std::max(square_a, square_b));
    const Vec3 heading = (longer.to - longer.from) / size;
    const double start = dot(shorter.to - longer.from, heading), end = dot(shorter.from - longer.from, heading);
    const double low = std::max(start, 0.0), high = std::min(end, size);
    const auto is_near_at = [&](double distance) {
        const Vec3 gap =
            mix(shorter.to, shorter.from, (distance - start) / (end - start)) - (longer.from + heading * distance);
        return dot(gap, gap) < near * near;
    };
    return high - low > 2 * near && is_near_at(low) && is_near_at(high);
}

Seams find_seams(std::span<const Edge> edges, unsigned jobs) {
    // Most edges run along an axis, and sorting finds their partners much faster than a tree does.
    std::array<std::vector<EdgePair>, 4> found;
    parallel_for(found.size(), edges.size() > 2000 ? jobs : 1, 1, [&](std::size_t task) {
        found[task] = task == 0 ? slanted_pairs(edges) : axial_pairs(edges, task - 1);
    });

    Seams seams{.first = std::vector<Index>(edges.size() + 1)};
    const auto each_direction = [&](const auto& visit) {
        for (const auto& pairs : found) {
            for (const auto& [a, b] : pairs) {
                visit(a, b);
                visit(b, a);
            }
        }
    };
    each_direction([&](Index edge, Index) { ++seams.first[edge]; });
    std::partial_sum(seams.first.begin(), seams.first.end(), seams.first.begin());
    seams.others.resize(seams.first.back());
    each_direction([&](Index edge, Index other) { seams.others[--seams.first[edge]] = other; });
    return seams;
}

}  // namespace levelc::passes
