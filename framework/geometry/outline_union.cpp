// Joins pieces by cancelling the edges that they share. That keeps the number of times that the loops wind around
// any point, so no error here can open a hole.
#include <levelc/geometry/outline.hpp>

#include <numeric>
#include <tuple>

namespace levelc::geometry {
namespace {

struct Arc {
    Index from, to;

    friend auto operator<=>(const Arc&, const Arc&) = default;
};

/// The distinct corners of the pieces, by ascending x, and the pieces' edges between them.
struct ArcGraph {
    std::vector<OutlineVertex> points;
    std::vector<Arc> arcs;
};

ArcGraph graph_of(std::span<const Points> pieces, const Outline& outline) {
    std::vector<OutlineVertex> corners;
    for (const Points piece : pieces) {
        const std::size_t first = corners.size();
        for (std::size_t i = 0; i < piece.size(); ++i)
            corners.push_back(
                {piece[i], flattened(outline, piece[i]), none, static_cast<Index>(first + (i + 1) % piece.size())});
    }
    std::vector<Index> order(corners.size()), point_of(corners.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](Index i) { return std::pair(corners[i].flat.x, i); });

    ArcGraph graph;
    constexpr double near = 1.5 * tolerance::contact;
    for (const Index i : order) {
        const Vec2 flat = corners[i].flat;
        std::size_t known = graph.points.size();
        while (known > 0 && graph.points[known - 1].flat.x > flat.x - near &&
               std::abs(graph.points[known - 1].flat.y - flat.y) >= near)
            --known;
        if (known == 0 || graph.points[known - 1].flat.x <= flat.x - near) {
            graph.points.push_back(corners[i]);
            known = graph.points.size();
        }
        point_of[i] = static_cast<Index>(known - 1);
    }
    for (std::size_t i = 0; i < corners.size(); ++i)
        if (point_of[i] != point_of[corners[i].next])
            graph.arcs.push_back({point_of[i], point_of[corners[i].next]});
    return graph;
}

void cancel_opposite_arcs(std::vector<Arc>& arcs) {
    std::ranges::sort(arcs, {}, [](const Arc& arc) {
        return std::tuple(std::min(arc.from, arc.to), std::max(arc.from, arc.to), arc.from);
    });
    std::size_t kept = 0;
    for (const Arc& arc : arcs) {
        if (kept > 0 && arcs[kept - 1] == Arc{arc.to, arc.from})
            --kept;
        else
            arcs[kept++] = arc;
    }
    arcs.resize(kept);
}

void split_arcs_at_points(ArcGraph& graph) {
    constexpr double near = 1.5 * tolerance::contact;
    std::vector<std::pair<double, Index>> stops;
    for (std::size_t i = graph.arcs.size(); i-- > 0;) {
        const Arc arc = graph.arcs[i];
        const Vec2 from = graph.points[arc.from].flat, to = graph.points[arc.to].flat, along = to - from;
        const double square = dot(along, along);
        Index first = std::min(arc.from, arc.to);
        while (first > 0 && graph.points[first - 1].flat.x > std::min(from.x, to.x) - near)
            --first;
        stops.clear();
        for (Index p = first; p < graph.points.size() && graph.points[p].flat.x < std::max(from.x, to.x) + near; ++p) {
            const Vec2 offset = graph.points[p].flat - from;
            const double reached = dot(offset, along), aside = cross(along, offset);
            if (aside * aside < near * near * square && reached > 0 && reached < square && p != arc.to)
                stops.emplace_back(reached, p);
        }
        std::ranges::sort(stops);
        Index start = arc.from;
        for (const auto& [reached, point] : stops)
            graph.arcs.push_back({std::exchange(start, point), point});
        graph.arcs[i].from = start;
    }
}

/// Where loops touch, taking the sharpest turn to the left keeps them from crossing.
void chain_arcs(ArcGraph& graph, Outline& outline) {
    std::vector<Arc>& arcs = graph.arcs;
    std::ranges::sort(arcs);
    for (const Arc& arc : arcs)
        outline.vertices.push_back({graph.points[arc.from].position, graph.points[arc.from].flat});
    const auto heading = [&](const Arc& arc) { return graph.points[arc.to].flat - graph.points[arc.from].flat; };
    for (Index i = 0; i < arcs.size(); ++i) {
        const auto onward = std::ranges::equal_range(arcs, arcs[i].to, {}, &Arc::from);
        Index best = none;
        double sharpest = -Box::far;
        for (const Arc& arc : onward) {
            const auto candidate = static_cast<Index>(&arc - arcs.data());
            const Vec2 in = heading(arcs[i]), out = heading(arc);
            const double turn = onward.size() > 1 ? std::atan2(cross(in, out), dot(in, out)) : 0;
            if (outline.vertices[candidate].previous == none && turn > sharpest) {
                sharpest = turn;
                best = candidate;
            }
        }
        link(outline, i, best);  // as many arcs leave each point as reach it
    }
}

}  // namespace

Outline outline_of(std::span<const Points> pieces, const Plane& plane) {
    Outline outline{plane, basis_of(plane.normal)};
    if (pieces.size() == 1) {
        const auto count = static_cast<Index>(pieces[0].size());
        outline.vertices.reserve(count);
        for (Index i = 0; i < count; ++i)
            outline.vertices.push_back(
                {pieces[0][i], flattened(outline, pieces[0][i]), (i + count - 1) % count, (i + 1) % count});
    } else {
        ArcGraph graph = graph_of(pieces, outline);
        split_arcs_at_points(graph);
        cancel_opposite_arcs(graph.arcs);
        chain_arcs(graph, outline);
    }
    remove_straight_vertices(outline);
    return outline;
}

}  // namespace levelc::geometry
