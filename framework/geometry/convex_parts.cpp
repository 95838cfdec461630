// Cuts along a diagonal from each reflex corner, until none is left. A diagonal is a pair of opposite edges: within one
// loop it makes two, and between two loops it joins them, so holes need no treatment of their own.
//
//     +-----------+          +-----------+
//     |           |          | \         |
//     |   +-------+    ->    |   +-------+
//     |   |                  |   |
//     +---+                  +---+
//
// Diagonals end only at vertices and cross no edge, so the parts have the triangles of any triangulation and no more.
#include "framework/geometry/scratch.hpp"

#include <levelc/contract.hpp>
#include <levelc/geometry/outline.hpp>

namespace levelc::geometry {
namespace {

bool is_reflex(Vec2 a, Vec2 b, Vec2 c) {
    const double twice_area = bend(a, b, c);
    return twice_area < 0 && twice_area * twice_area > tolerance::on_plane * tolerance::on_plane *
                                                           std::max(dot(c - a, c - a), dot(b - a, b - a));
}

struct Turn {
    Vec2 before, at, after;
};

Turn corner_at(const Outline& outline, Index vertex) {
    const OutlineVertex& at = outline.vertices[vertex];
    return {outline.vertices[at.previous].flat, at.flat, outline.vertices[at.next].flat};
}

/// What a diagonal to `target` does to a corner: 0 if it does not enter the region there, and more the wider the
/// two new angles are. It counts most if it leaves no reflex angle where there was one.
double merit_at(const Turn& corner, Vec2 target) {
    const Vec2 diagonal = target - corner.at, ahead = corner.after - corner.at, behind = corner.before - corner.at;
    const double left = cross(ahead, diagonal), right = cross(diagonal, behind);
    const bool reflex = is_reflex(corner.before, corner.at, corner.after);
    if (reflex ? left <= 0 && right <= 0 : left <= 0 || right <= 0)
        return 0;
    const auto width = [&](Vec2 edge, double sine) {
        return dot(edge, diagonal) <= 0 ? 1 : std::abs(sine) / std::sqrt(dot(edge, edge) * dot(diagonal, diagonal));
    };
    const bool resolves =
        reflex && !is_reflex(target, corner.at, corner.after) && !is_reflex(corner.before, corner.at, target);
    return std::min(width(ahead, left), width(behind, right)) * (resolves ? 3 : 1);
}

Index best_diagonal_from(const Outline& outline, Index from, std::vector<std::pair<double, Index>>& candidates) {
    const Turn start = corner_at(outline, from);
    candidates.clear();
    for (Index to = 0; to < outline.vertices.size(); ++to) {
        if (is_removed(outline.vertices[to]))
            continue;
        const Turn end = corner_at(outline, to);
        const double merit_there = merit_at(end, start.at);
        if (const double merit = merit_there > 0 ? merit_there * merit_at(start, end.at) : 0; merit > 1e-12)
            candidates.emplace_back(-merit / length(end.at - start.at), to);
    }
    while (!candidates.empty()) {
        const auto best = std::ranges::min_element(candidates);
        if (!crosses_outline(outline, start.at, outline.vertices[best->second].flat))
            return best->second;
        *best = candidates.back();
        candidates.pop_back();
    }
    return none;
}

void cut_between(Outline& outline, Index a, Index b) {
    const Index a_copy = insert_after(outline, a, outline.vertices[a].position);
    const Index b_copy = insert_after(outline, b, outline.vertices[b].position);
    link(outline, a, b_copy);
    link(outline, b, a_copy);
}

/// A loop that bends only left could still go round twice.
bool goes_round_once(const Outline& outline, Points loop) {
    const Vec2 first = flattened(outline, loop[0]);
    double swept = 0, total = 0;
    for (std::size_t i = 2; i < loop.size(); ++i) {
        const double fan = cross(flattened(outline, loop[i - 1]) - first, flattened(outline, loop[i]) - first);
        swept += fan;
        total += std::abs(fan);
    }
    return total - swept <= tolerance::contact * perimeter(loop);
}

}  // namespace

std::optional<std::vector<Winding>> convex_parts(Outline outline) {
    LEVELC_ASSERT(std::ranges::all_of(outline.vertices, [&](const OutlineVertex& vertex) {
        return is_removed(vertex) || &outline.vertices[outline.vertices[vertex.next].previous] == &vertex;
    }));
    const std::size_t most_vertices = 7 * outline.vertices.size();  // as many as a triangulation has
    std::vector<std::pair<double, Index>> candidates;
    for (Index i = 0; i < outline.vertices.size();) {
        const bool is_live = !is_removed(outline.vertices[i]);
        if (const Turn corner = is_live ? corner_at(outline, i) : Turn{};
            !is_reflex(corner.before, corner.at, corner.after)) {
            ++i;
            continue;
        }
        const Index other = best_diagonal_from(outline, i, candidates);
        if (other == none || outline.vertices.size() > most_vertices)
            return std::nullopt;
        cut_between(outline, i, other);
    }

    std::vector<Winding> parts;
    for (Index first = 0; first < outline.vertices.size(); ++first) {
        thread_local auto& loop = scratch<Winding>();
        loop.clear();
        for (Index i = first; !is_removed(outline.vertices[i]); i = std::exchange(outline.vertices[i].next, none))
            loop.push_back(outline.vertices[i].position);
        if (loop.size() < 3)
            continue;
        if (!goes_round_once(outline, loop))
            return std::nullopt;
        parts.push_back(loop);
    }
    return parts;
}

}  // namespace levelc::geometry
