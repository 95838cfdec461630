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

/// What a search may still spend. Real levels have about one seam for each edge; where edges are heaped up, the
/// search stops short.
struct Allowance {
    std::ptrdiff_t pairs, trials;
};

Allowance allowance_for(std::span<const Edge> edges, std::ptrdiff_t shares) {
    return {(10'000 + 4 * std::ssize(edges)) / shares, (20'000'000 + 100 * std::ssize(edges)) / shares};
}

/// One task's share of the seams.
struct Search {
    Allowance left{};
    std::vector<EdgePair> pairs{};
};

bool is_spent(const Search& search) { return std::ssize(search.pairs) >= search.left.pairs || search.left.trials <= 0; }

Box box_of(const Edge& edge) { return geometry::bounds_of(std::array{edge.from, edge.to}); }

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
        const Box box = padded(box_of(edges[i]), geometry::tolerance::seam / 2);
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
Search axial_pairs(std::span<const Edge> edges, std::size_t axis) {
    const std::vector<Stretch> stretches = stretches_along(edges, axis);
    Search search{allowance_for(edges, 1)};
    for (auto a = stretches.begin(); a != stretches.end() && !is_spent(search); ++a) {
        const double last_start = a->end - 2 * geometry::tolerance::seam;
        for (auto b = a + 1; b != stretches.end() && b->tube == a->tube && b->start < last_start;
             ++b, --search.left.trials)
            if (form_a_seam(edges[a->edge], edges[b->edge]) &&
                !(is_slanted(edges[a->edge]) && is_slanted(edges[b->edge])))
                search.pairs.emplace_back(a->edge, b->edge);
    }
    return search;
}

/// Partners run opposite ways, so only the slanted edges that run against a fixed heading need to be in the tree.
struct SlantedEdges {
    std::vector<Index> with{}, against{};
    std::vector<Vec3> headings{};  // of those against
    geometry::BoxTree tree = geometry::BoxTree();
};

SlantedEdges slanted_edges(std::span<const Edge> edges) {
    constexpr Vec3 heading{0.7853, 0.5377, 0.3069};
    SlantedEdges slanted;
    for (Index i = 0; i < edges.size(); ++i)
        if (is_slanted(edges[i]))
            (dot(edges[i].to - edges[i].from, heading) > 0 ? slanted.with : slanted.against).push_back(i);
    std::vector<Box> boxes;
    boxes.reserve(slanted.against.size());
    for (const Index edge : slanted.against) {
        boxes.push_back(box_of(edges[edge]));
        slanted.headings.push_back(normalized(edges[edge].to - edges[edge].from));
    }
    slanted.tree = geometry::BoxTree(boxes);
    return slanted;
}

/// Of every `stride`th edge from the `first`.
Search slanted_pairs(std::span<const Edge> edges, const SlantedEdges& slanted, std::size_t first, std::size_t stride) {
    Search search{allowance_for(edges, static_cast<std::ptrdiff_t>(stride))};
    for (std::size_t i = first; i < slanted.with.size() && !is_spent(search); i += stride) {
        const Edge& edge = edges[slanted.with[i]];
        const Vec3 heading = normalized(edge.to - edge.from);
        slanted.tree.each_overlapping(padded(box_of(edge), geometry::tolerance::seam), [&](Index found) {
            --search.left.trials;
            if (dot(heading, slanted.headings[found]) < -0.99 && form_a_seam(edge, edges[slanted.against[found]]))
                search.pairs.emplace_back(slanted.with[i], slanted.against[found]);
        });
    }
    return search;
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

    // Measured along the longer one, whose direction is the surer. Most that fail never come near its line.
    const Edge &longer = square_a >= square_b ? a : b, &shorter = square_a >= square_b ? b : a;
    const Vec3 along = longer.to - longer.from;
    const Vec3 aside = cross(shorter.from - longer.from, along), drift = cross(shorter.to - shorter.from, along);
    if (dot(aside, aside) > 2 * (dot(drift, drift) + near * near * dot(along, along)))
        return false;
    const double size = std::sqrt(std::max(square_a, square_b));
    const Vec3 heading = along / size;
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
    constexpr std::size_t axes = 3, slanted_tasks = 4;
    const unsigned threads = edges.size() > 2000 ? jobs : 1;
    std::array<Search, axes + slanted_tasks> found;
    SlantedEdges slanted;
    parallel_for(1 + axes, threads, 1, [&](std::size_t task) {
        if (task == 0)
            slanted = slanted_edges(edges);
        else
            found[task - 1] = axial_pairs(edges, task - 1);
    });
    parallel_for(slanted_tasks, slanted.with.size() > 500 ? jobs : 1, 1,
                 [&](std::size_t task) { found[axes + task] = slanted_pairs(edges, slanted, task, slanted_tasks); });

    Seams seams{.first = std::vector<Index>(edges.size() + 1), .complete = std::ranges::none_of(found, is_spent)};
    const auto each_direction = [&](const auto& visit) {
        for (const Search& search : found) {
            for (const auto& [a, b] : search.pairs) {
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
