// Convex solids: built from planes, and cut with planes.
#pragma once

#include <levelc/diagnostics.hpp>
#include <levelc/geometry/winding.hpp>

namespace levelc::geometry {

struct Facet {
    Plane plane{};  // facing out
    Winding winding{};
    Index tag = none;  // the caller's; every piece of a facet keeps it
};

struct Polyhedron {
    std::vector<Facet> facets{};  // empty for no solid at all
    Box bounds{};
};

enum class Flaw : std::uint8_t {
    sound,
    open,   // the planes do not close it on all sides
    empty,  // flat or inside out
};

/// The space behind all planes. Each facet's tag is the index of its plane, in ascending order; a plane that only
/// touches the solid, or repeats an earlier one, gets no facet. A flawed solid is left without facets.
Flaw build_polyhedron(std::span<const Plane> planes, Polyhedron& solid);

/// Facets in the order -X, +X, -Y, +Y, -Z, +Z.
Polyhedron box_polyhedron(const Box& box);

Side side_of(const Polyhedron& solid, const Plane& plane, double epsilon = tolerance::on_plane);

/// The parts on each side of a plane. The new facet on each gets `tag`.
struct Halves {
    Polyhedron front{}, back{};
};
Halves split(const Polyhedron& solid, const Plane& plane, Index tag = none, double epsilon = tolerance::on_plane);

/// Whether the point is inside or at most `margin` outside. A negative margin asks for that depth.
inline bool contains(const Polyhedron& solid, const Vec3& point, double margin = 0) {
    return !solid.facets.empty() && std::ranges::all_of(solid.facets, [&](const Facet& facet) {
        return height_above(facet.plane, point) <= margin;
    });
}

double volume(const Polyhedron& solid);

/// Each corner once.
std::vector<Vec3> corners_of(const Polyhedron& solid);

}  // namespace levelc::geometry
