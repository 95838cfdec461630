// Regions of a plane that need not be convex, connected or free of holes.
#pragma once

#include <levelc/diagnostics.hpp>
#include <levelc/geometry/plane.hpp>
#include <levelc/geometry/winding.hpp>

namespace levelc::geometry {

struct OutlineVertex {
    Vec3 position{};
    Vec2 flat{};                         // in the outline's basis
    Index previous = none, next = none;  // both none once it is removed
};

/// Closed loops that have the region on their left: counter-clockwise around it, and clockwise around its holes.
struct Outline {
    Plane plane{};
    Basis basis{};
    std::vector<OutlineVertex> vertices{};
};

/// The union of convex pieces that do not overlap, without corners on straight edges.
Outline outline_of(std::span<const Points> pieces, const Plane& plane);

/// Convex polygons that cover the region exactly and have no other corners than its own, so that they make the
/// fewest triangles. Nothing if the loops cross each other.
std::optional<std::vector<Winding>> convex_parts(Outline outline);

inline bool is_removed(const OutlineVertex& vertex) { return vertex.next == none; }

inline Vec2 flattened(const Outline& outline, const Vec3& point) {
    return {dot(point, outline.basis.right), dot(point, outline.basis.up)};
}

/// Positive where the way from `a` through `b` to `c` bends left.
inline double bend(Vec2 a, Vec2 b, Vec2 c) { return cross(b - a, c - b); }

/// Positive at a convex corner, negative at a reflex one.
inline double bend_at(const Outline& outline, Index vertex) {
    const OutlineVertex& at = outline.vertices[vertex];
    return bend(outline.vertices[at.previous].flat, at.flat, outline.vertices[at.next].flat);
}

inline void link(Outline& outline, Index from, Index to) {
    outline.vertices[from].next = to;
    outline.vertices[to].previous = from;
}

inline void move_vertex(Outline& outline, Index vertex, const Vec3& position) {
    outline.vertices[vertex].position = position;
    outline.vertices[vertex].flat = flattened(outline, position);
}

Index insert_after(Outline& outline, Index vertex, Vec3 position);

/// A loop that would be left with two vertices goes altogether.
void remove_vertex(Outline& outline, Index vertex);

/// Removes the vertices where the outline runs straight on, or straight back.
void remove_straight_vertices(Outline& outline);

/// Whether an edge of the outline passes through the segment, other than at the ends of either.
bool crosses_outline(const Outline& outline, Vec2 from, Vec2 to);

/// Whether the outline keeps out of a triangle or convex quad, apart from vertices at its corners and the edges between
/// them.
bool is_clear_of(const Outline& outline, Points patch);

}  // namespace levelc::geometry
