// Where the edge of one polygon runs along the edge of another.
#pragma once

#include <levelc/diagnostics.hpp>
#include <levelc/geometry/tolerances.hpp>
#include <levelc/vec.hpp>

#include <span>
#include <vector>

namespace levelc::passes {

struct Edge {
    Vec3 from{}, to{};
    Index model = none;  // edges of different models never meet
};

/// Whether the edges run along each other in opposite directions, for some length.
bool form_a_seam(const Edge& a, const Edge& b);

/// Whether a point of the edge's line lies clear of both ends, which makes it a T-junction.
inline bool lies_within(const Edge& edge, const Vec3& point) {
    const Vec3 along = edge.to - edge.from;
    const double square = dot(along, along), reached = dot(point - edge.from, along);
    const double nearer = std::min(reached, square - reached);
    return nearer > 0 && nearer * nearer > geometry::tolerance::seam * geometry::tolerance::seam * square;
}

/// For each edge, the edges that it forms a seam with.
struct Seams {
    std::vector<Index> first{}, others{};
    bool complete = true;  // false if edges are so heaped up that the search stopped short
};

inline std::span<const Index> partners_of(const Seams& seams, Index edge) {
    return std::span(seams.others).subspan(seams.first[edge], seams.first[edge + 1] - seams.first[edge]);
}

Seams find_seams(std::span<const Edge> edges, unsigned jobs);

}  // namespace levelc::passes
