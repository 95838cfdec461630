// Two polygons meet without a crack only if they have the same corners along their seam. So an edge that no other
// polygon shares gets each end of its partners that lies within it:
//
//     +-----+-----+          +-----+-----+
//     +-----o-----+    ->    +-----+-----+
//     |           |          |   /   \   |
//     +-----------+          +-----------+
//
// Ends that nearly coincide are welded instead, since a corner between them would make a sliver. No position is ever
// computed: each is one that the mesh already had, so the mesh stays on its grid.
#include "framework/passes/mesh/cracks.hpp"

#include "framework/passes/cover/seams.hpp"
#include "framework/passes/mesh/corners.hpp"
#include "framework/passes/mesh/point_table.hpp"

#include <levelc/entity.hpp>
#include <levelc/parallel.hpp>

#include <numeric>

namespace levelc::passes {
namespace {

/// A mend can open a new crack only where three edges overlap, or where a corner moved.
constexpr int most_mending_rounds = 2;

/// A shorter edge is the noise of off-grid corners, and would only make a sliver.
constexpr double shortest_edge = 1.5 * geometry::tolerance::contact;

/// Where more edges than this lie on one another, as in a model that repeats a triangle, they count as shared.
constexpr std::size_t most_edges_in_one_place = 64;

struct PolygonEdge {
    Index polygon, corner;  // it starts at that corner
    Index from, to;         // numbers in the PointTable
};

Index model_of(const Scene& scene, const Polygon& polygon) {
    return is_static(scene.entities[polygon.entity]) ? none : polygon.entity;
}

std::vector<PolygonEdge> edges_of(const Scene& scene, std::span<const Index> chosen, PointTable& points) {
    std::vector<PolygonEdge> edges;
    edges.reserve(5 * chosen.size());
    for (const Index index : chosen) {
        const Polygon& polygon = scene.mesh.polygons[index];
        const std::size_t first = edges.size(), count = polygon.corners.size() > 2 ? polygon.corners.size() : 0;
        for (Index i = 0; i < count; ++i)
            edges.push_back({index, i, points.number_of(polygon.corners[i].position, model_of(scene, polygon)), none});
        for (std::size_t i = 0; i < count; ++i)
            edges[first + i].to = edges[first + (i + 1) % count].from;
    }
    return edges;
}

/// The suspects' edges that no other polygon shares. A liquid's own back does not count.
std::vector<PolygonEdge> loose_edges(std::span<const PolygonEdge> edges, std::span<const Polygon> polygons,
                                     std::span<const char> suspects, unsigned jobs) {
    std::vector<Index> latest(std::bit_ceil(edges.size() + 1), none), earlier(edges.size());
    const auto bucket = [&](Index from, Index to) -> Index& {
        return latest[((std::uint64_t{from} << 32U | to) * 0x9E3779B97F4A7C15 >> 32U) & (latest.size() - 1)];
    };
    for (Index i = 0; i < edges.size(); ++i)
        earlier[i] = std::exchange(bucket(edges[i].from, edges[i].to), i);
    const auto is_shared = [&](const PolygonEdge& edge) {
        std::size_t tries = 0;
        for (Index i = bucket(edge.to, edge.from); i != none; i = earlier[i])
            if (++tries > most_edges_in_one_place ||
                (edges[i].from == edge.to && edges[i].to == edge.from &&
                 polygons[edges[i].polygon].normal != -polygons[edge.polygon].normal))
                return true;
        return false;
    };
    std::vector<char> is_loose(edges.size());
    parallel_for(edges.size(), jobs, 8192,
                 [&](std::size_t i) { is_loose[i] = suspects[edges[i].polygon] != 0 && !is_shared(edges[i]) ? 1 : 0; });
    std::vector<PolygonEdge> loose;
    for (std::size_t i = 0; i < edges.size(); ++i)
        if (is_loose[i] != 0)
            loose.push_back(edges[i]);
    return loose;
}

/// Points that become one take the place of the earliest.
struct Welds {
    std::vector<Index> towards;
};

Index welded(const Welds& welds, Index point) {
    while (welds.towards[point] != point)
        point = welds.towards[point];
    return point;
}

bool weld_if_near(Welds& welds, const PointTable& points, Index a, Index b) {
    a = welded(welds, a);
    b = welded(welds, b);
    if (a == b || length(points[a] - points[b]) > 1.5 * geometry::tolerance::seam)
        return false;
    welds.towards[std::max(a, b)] = std::min(a, b);
    return true;
}

struct Junction {
    Index polygon, corner;  // it goes after that corner
    double along;
    Index point;

    friend auto operator<=>(const Junction&, const Junction&) = default;
};

/// `junctions` are the polygon's own.
void insert_junctions(Polygon& polygon, std::span<Junction> junctions, const PointTable& points, const Welds& welds) {
    std::ranges::sort(junctions);
    const std::vector<Corner> old = std::exchange(polygon.corners, {});
    polygon.corners.reserve(old.size() + junctions.size());
    auto next = junctions.begin();
    for (Index i = 0; i < old.size(); ++i) {
        polygon.corners.push_back(old[i]);
        for (; next != junctions.end() && next->corner == i; ++next) {
            Corner corner = corner_between(old[i], old[(i + 1) % old.size()], next->along);
            corner.position = points[welded(welds, next->point)];
            polygon.corners.push_back(corner);
        }
    }
}

/// A corner where the edge turns straight back gives no triangle, so the edges beside it would only seem shared.
void drop_spikes(Polygon& polygon) {
    auto& corners = polygon.corners;
    for (std::size_t i = 0; i < corners.size() && corners.size() > 2;) {
        const Vec3& tip = corners[i].position;
        const Vec3 back = corners[i > 0 ? i - 1 : corners.size() - 1].position - tip;
        const Vec3 on = corners[i + 1 < corners.size() ? i + 1 : 0].position - tip;
        constexpr double thinnest = geometry::tolerance::coplanar;
        if (dot(back, on) > 0 && length(cross(on, back)) < thinnest * std::min(length(back), length(on))) {
            corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(i));
            drop_repeated_corners(polygon);
            i = 0;
        } else {
            ++i;
        }
    }
}

/// The tolerances suit brushes. A model that is the whole level may be in metres, and would lose its fine detail.
bool is_mended(const Scene& scene, const Polygon& polygon) {
    if (polygon.prop != none || (!polygon.drawn && model_of(scene, polygon) != none))
        return false;
    for (std::size_t i = 0, count = scene.brushes.empty() ? polygon.corners.size() : 0; i < count; ++i)
        if (length(polygon.corners[(i + 1) % count].position - polygon.corners[i].position) <
            8 * geometry::tolerance::seam)
            return false;
    return true;
}

struct Round {
    bool changed = false;
    bool complete = true;  // as Seams::complete
};

/// Only the `suspects` among the polygons can have a crack; afterwards, they are those that had one.
Round mend_once(Scene& scene, std::span<const Index> chosen, std::vector<char>& suspects, unsigned jobs) {
    std::vector<Polygon>& polygons = scene.mesh.polygons;
    std::size_t corner_count = 0;
    for (const Index index : chosen)
        corner_count += polygons[index].corners.size();
    PointTable points(corner_count);
    const std::vector<PolygonEdge> all = edges_of(scene, chosen, points);
    const std::vector<PolygonEdge> loose = loose_edges(all, polygons, suspects, jobs);
    std::ranges::fill(suspects, 0);
    std::vector<Edge> edges;
    edges.reserve(loose.size());
    for (const PolygonEdge& edge : loose)
        edges.push_back({points[edge.from], points[edge.to]});  // of any model, since a shut door meets its frame
    const Seams seams = find_seams(edges, jobs);

    Welds welds{std::vector<Index>(points.size())};
    std::iota(welds.towards.begin(), welds.towards.end(), 0);
    std::vector<Junction> junctions;
    bool changed = false;
    for (const PolygonEdge& edge : all) {
        const Vec3 along = points[edge.to] - points[edge.from];
        if (dot(along, along) < shortest_edge * shortest_edge)
            changed = weld_if_near(welds, points, edge.from, edge.to) || changed;
    }
    for (Index i = 0; i < loose.size(); ++i) {
        const Vec3 along = edges[i].to - edges[i].from;
        for (const Index partner : partners_of(seams, i)) {
            if (loose[partner].polygon == loose[i].polygon)
                continue;
            suspects[loose[i].polygon] = 1;
            for (const Index point : {loose[partner].from, loose[partner].to}) {
                if (weld_if_near(welds, points, point, loose[i].from) ||
                    weld_if_near(welds, points, point, loose[i].to))
                    changed = true;
                else if (lies_within(edges[i], points[point]))
                    junctions.push_back({loose[i].polygon, loose[i].corner,
                                         dot(points[point] - edges[i].from, along) / dot(along, along), point});
            }
        }
    }
    if (!changed && junctions.empty())
        return {.complete = seams.complete};
    for (const PolygonEdge& edge : all) {
        if (const Index place = welded(welds, edge.from); place != edge.from) {
            polygons[edge.polygon].corners[edge.corner].position = points[place];
            suspects[edge.polygon] = 1;
        }
    }
    std::vector<Index> first_junctions(polygons.size() + 1);  // they were found polygon by polygon
    for (const Junction& junction : junctions)
        ++first_junctions[junction.polygon + 1];
    std::partial_sum(first_junctions.begin(), first_junctions.end(), first_junctions.begin());
    parallel_for(chosen.size(), jobs, 1024, [&](std::size_t i) {
        if (const Index first = first_junctions[chosen[i]], count = first_junctions[chosen[i] + 1] - first; count > 0)
            insert_junctions(polygons[chosen[i]], std::span(junctions).subspan(first, count), points, welds);
        drop_repeated_corners(polygons[chosen[i]]);
        drop_spikes(polygons[chosen[i]]);
    });
    return {.changed = true, .complete = seams.complete};
}

}  // namespace

bool mend_cracks(Scene& scene, unsigned jobs) {
    std::vector<Index> chosen;
    for (Index i = 0; i < scene.mesh.polygons.size(); ++i)
        if (is_mended(scene, scene.mesh.polygons[i]))
            chosen.push_back(i);
    std::vector<char> suspects(scene.mesh.polygons.size(), 1);
    bool complete = true;
    for (int i = 0; i < most_mending_rounds; ++i) {
        const Round round = mend_once(scene, chosen, suspects, jobs);
        complete = complete && round.complete;
        if (!round.changed)
            break;
    }
    drop_collapsed(scene.mesh.polygons);
    return complete;
}

}  // namespace levelc::passes
