// Small helpers. Planes face out of their solids, and a facet's tag is the index of its plane's Anchor, or none.
#include "plugins/unreal/csg/solids.hpp"

#include <levelc/contract.hpp>
#include <levelc/geometry/plane.hpp>

namespace levelc::csg {

Vec3 major_direction(const Vec3& direction) {
    const std::size_t axis = geometry::major_axis(direction);
    return axial_plane(axis, direction[axis], 0).normal;
}

Plane axial_plane(std::size_t axis, double sign, double coordinate) {
    LEVELC_ASSERT(axis < 3);
    Plane plane{{}, sign > 0 ? coordinate : -coordinate};
    plane.normal[axis] = sign > 0 ? 1 : -1;
    return plane;
}

Box whole_box(const Box& box, double margin) {
    Box result = padded(box, margin - geometry::tolerance::whole_number);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        result.min[axis] = std::floor(result.min[axis]);
        result.max[axis] = std::ceil(result.max[axis]);
    }
    return result;
}

double reach_above(const Plane& plane, Points points) {
    double highest = -Box::far;
    for (const Vec3& point : points)
        highest = std::max(highest, dot(plane.normal, point));
    return highest - plane.distance;
}

bool has_width(Points polygon, double width) {
    return 2 * geometry::area(polygon) > width * geometry::perimeter(polygon);
}

Fragment reversed(Fragment fragment) {
    fragment.plane = flipped(fragment.plane);
    std::ranges::reverse(fragment.winding);
    return fragment;
}

Vec3 middle_of(const Polyhedron& solid) {
    LEVELC_ASSERT(!solid.facets.empty());
    Vec3 sum;
    for (const Facet& facet : solid.facets)
        sum += geometry::middle(facet.winding);
    return sum / static_cast<double>(solid.facets.size());
}

std::optional<Polyhedron> enclose(std::span<const Facet> sides, CsgState& state) {
    state.spend(4 * sides.size() * sides.size());
    std::vector<Plane> planes;
    std::vector<Index> tags;
    for (const Facet& side : sides) {
        if (std::ranges::none_of(planes, [&](const Plane& plane) { return geometry::same_plane(plane, side.plane); })) {
            planes.push_back(side.plane);
            tags.push_back(side.tag);
        }
    }
    Polyhedron solid;
    if (geometry::build_polyhedron(planes, solid) != geometry::Flaw::sound)
        return std::nullopt;
    for (Facet& facet : solid.facets)
        facet.tag = tags[facet.tag];
    return solid;
}

void add_box_sides(std::vector<Facet>& sides, const Box& box) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        sides.push_back({axial_plane(axis, -1, box.min[axis])});
        sides.push_back({axial_plane(axis, 1, box.max[axis])});
    }
}

bool keep_inside(Winding& winding, const Polyhedron& solid, double margin) {
    return std::ranges::all_of(solid.facets, [&](const Facet& facet) {
        return geometry::keep_behind(winding, moved_out(facet.plane, margin));
    });
}

std::optional<EdgePlane> edge_plane(Points polygon, std::size_t edge, const Vec3& normal) {
    LEVELC_ASSERT(edge < polygon.size());
    const Vec3 &start = polygon[edge], &end = polygon[(edge + 1) % polygon.size()];
    const Vec3 up = major_direction(normal) * 16;
    const Vec3 across = cross(end - start, up);
    if (length(across) < 16 * tolerance::flat)
        return std::nullopt;

    EdgePlane result{{normalized(across), dot(normalized(across), start)}, {start, end, start + up}};
    const std::size_t axis = geometry::major_axis(across);
    if (std::abs(end[axis] - start[axis]) < tolerance::touch) {
        const double whole = std::round(start[axis]);
        result.plane =
            axial_plane(axis, across[axis], std::abs(start[axis] - whole) < tolerance::whole ? whole : start[axis]);
    }
    return result;
}

}  // namespace levelc::csg
