// Joins pieces by cancelling the edges that they share. An edge is first split wherever another piece has a corner on
// it, so that shared stretches are whole arcs, which run opposite ways:
//
//     +---<---+---<---+          +---<---+---<---+
//     v      ^|v      ^          v               ^
//     +--->---+--->---+    ->    +       +--->---+
//     v       ^                  v       ^
//     +--->---+                  +--->---+
//
// As many arcs leave each point as reach it, before and after, so what is left always chains into loops. Cancelling
// also keeps the number of times that the loops wind around any point, so no error here can open a hole.
#include "framework/geometry/scratch.hpp"

#include <levelc/contract.hpp>
#include <levelc/geometry/outline.hpp>

namespace levelc::geometry {
namespace {

/// Corners this near each other are one point.
constexpr double joining_distance = 1.5 * tolerance::contact;

struct ArcPoint {
    Vec3 position;
    Vec2 flat;
    Index last_arc = none;  // of those that leave it
};

struct Arc {
    Index from, to;  // `to` is none once it is cancelled or split
    Index earlier;   // the arc before it in the list of those that leave `from`
};

/// The distinct corners of the pieces, by ascending x, and the pieces' edges between them.
struct ArcGraph {
    std::vector<ArcPoint> points;
    std::vector<Arc> arcs;
};

/// Cancels the opposite arc instead, if there is one.
void add_arc(ArcGraph& graph, Index from, Index to) {
    if (from == to)
        return;
    for (Index i = graph.points[to].last_arc; i != none; i = graph.arcs[i].earlier) {
        if (graph.arcs[i].to == from) {
            graph.arcs[i].to = none;
            return;
        }
    }
    const Index earlier = std::exchange(graph.points[from].last_arc, static_cast<Index>(graph.arcs.size()));
    graph.arcs.push_back({from, to, earlier});
}

/// Points must come by ascending x.
Index point_at(ArcGraph& graph, const Vec3& position, Vec2 flat) {
    for (std::size_t i = graph.points.size(); i > 0 && graph.points[i - 1].flat.x > flat.x - joining_distance; --i)
        if (std::abs(graph.points[i - 1].flat.y - flat.y) < joining_distance)
            return static_cast<Index>(i - 1);
    graph.points.push_back({position, flat});
    return static_cast<Index>(graph.points.size() - 1);
}

void add_pieces(ArcGraph& graph, std::span<const Points> pieces, const Outline& outline) {
    struct PieceCorner {
        double x;
        Index number;
        const Vec3* position;
    };
    thread_local auto& corners = scratch<std::vector<PieceCorner>>();
    thread_local auto& point_of = scratch<std::vector<Index>>();
    corners.clear();
    for (const Points piece : pieces)
        for (const Vec3& corner : piece)
            corners.push_back({dot(corner, outline.basis.right), static_cast<Index>(corners.size()), &corner});
    std::ranges::sort(corners, {}, [](const PieceCorner& corner) { return std::pair(corner.x, corner.number); });
    point_of.resize(corners.size());
    for (const PieceCorner& corner : corners)
        point_of[corner.number] = point_at(graph, *corner.position, flattened(outline, *corner.position));

    std::size_t first = 0;
    for (const Points piece : pieces) {
        for (std::size_t i = 0; i < piece.size(); ++i)
            add_arc(graph, point_of[first + i], point_of[i + 1 == piece.size() ? first : first + i + 1]);
        first += piece.size();
    }
}

void split_arcs_at_points(ArcGraph& graph) {
    constexpr double near = joining_distance;
    thread_local auto& stops = scratch<std::vector<std::pair<double, Index>>>();
    for (std::size_t i = graph.arcs.size(); i-- > 0;) {
        const Arc arc = graph.arcs[i];
        if (arc.to == none)
            continue;
        const Vec2 from = graph.points[arc.from].flat, to = graph.points[arc.to].flat, along = to - from;
        const double square = dot(along, along);
        Index first = std::min(arc.from, arc.to);
        while (first > 0 && graph.points[first - 1].flat.x > std::min(from.x, to.x) - near)
            --first;
        stops.clear();
        for (Index p = first; p < graph.points.size() && graph.points[p].flat.x < std::max(from.x, to.x) + near; ++p) {
            const Vec2 offset = graph.points[p].flat - from;
            const double reached = dot(offset, along), aside = cross(along, offset);
            // One branch in place of three that cannot be predicted.
            if (std::min({near * near * square - aside * aside, reached, square - reached}) > 0 && p != arc.to)
                stops.emplace_back(reached, p);
        }
        if (stops.empty())
            continue;
        std::ranges::sort(stops);
        graph.arcs[i].to = none;
        Index start = arc.from;
        for (const auto& [reached, point] : stops)
            add_arc(graph, std::exchange(start, point), point);
        add_arc(graph, start, arc.to);
    }
}

/// Where loops touch, taking the sharpest turn to the left keeps them from crossing.
void chain_arcs(const ArcGraph& graph, Outline& outline) {
    thread_local auto& first_vertex = scratch<std::vector<Index>>();
    thread_local auto& ends = scratch<std::vector<Index>>();  // by point, and by vertex
    first_vertex.clear();
    ends.clear();
    outline.vertices.reserve(graph.points.size());
    for (const ArcPoint& point : graph.points) {
        first_vertex.push_back(static_cast<Index>(ends.size()));
        for (Index i = point.last_arc; i != none; i = graph.arcs[i].earlier) {
            if (graph.arcs[i].to != none) {
                outline.vertices.push_back({point.position, point.flat});
                ends.push_back(graph.arcs[i].to);
            }
        }
    }
    first_vertex.push_back(static_cast<Index>(ends.size()));

    const auto heading = [&](Index vertex) { return graph.points[ends[vertex]].flat - outline.vertices[vertex].flat; };
    for (Index vertex = 0; vertex < ends.size(); ++vertex) {
        const Index first = first_vertex[ends[vertex]], last = first_vertex[ends[vertex] + 1];
        LEVELC_ASSERT(first < last);
        Index best = first;
        double sharpest = -Box::far;
        for (Index onward = first; onward < last && last - first > 1; ++onward) {
            const Vec2 in = heading(vertex), out = heading(onward);
            const double turn = std::atan2(cross(in, out), dot(in, out));
            if (outline.vertices[onward].previous == none && turn > sharpest) {
                sharpest = turn;
                best = onward;
            }
        }
        link(outline, vertex, best);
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
        thread_local auto& graph = scratch<ArcGraph>();
        graph.points.clear();
        graph.arcs.clear();
        add_pieces(graph, pieces, outline);
        split_arcs_at_points(graph);
        chain_arcs(graph, outline);
    }
    remove_straight_vertices(outline);
    return outline;
}

}  // namespace levelc::geometry
