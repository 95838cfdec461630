// The grid starts at one corner of its face. Seen from the front, its cells are cut like this, so that the corners of
// the face each lie on a diagonal:
//
//           1 +---+---+ 2
//             | \ | / |         The texture is laid on the flat face, and moves with the points.
//     rows    +---+---+
//       ^     | / | \ |
//     start 0 +---+---+ 3
#include "plugins/quake/hammer/displace.hpp"

#include <levelc/geometry/plane.hpp>
#include <levelc/geometry/polyhedron.hpp>
#include <levelc/geometry/projection.hpp>
#include <levelc/text.hpp>

namespace levelc::hammer {
namespace {

/// Each facet's tag is the index of its face.
geometry::Polyhedron shape_of(const Solid& solid) {
    std::vector<Plane> planes;
    std::vector<Index> faces;
    for (Index i = 0; i < solid.faces.size(); ++i) {
        if (const std::optional<Plane> plane = geometry::plane_through(solid.faces[i].side.points)) {
            planes.push_back(*plane);
            faces.push_back(i);
        }
    }
    geometry::Polyhedron shape;
    build_polyhedron(planes, shape);
    for (geometry::Facet& facet : shape.facets)
        facet.tag = faces[facet.tag];
    return shape;
}

/// Clockwise from the one nearest to `start`. Where rounded planes have split a corner in two, it counts once.
geometry::Winding corners_from(const Vec3& start, geometry::Points winding) {
    geometry::Winding corners;
    for (std::size_t i = winding.size(); i-- > 0;)
        if (length(winding[i] - winding[(i + 1) % winding.size()]) > geometry::tolerance::slot)
            corners.push_back(winding[i]);
    const auto first =
        std::ranges::min_element(corners, {}, [&](const Vec3& corner) { return length(corner - start); });
    std::ranges::rotate(corners, first);
    return corners;
}

std::vector<Corner> grid_of(const Displacement& displacement, geometry::Points quad, const Vec3& normal,
                            Projection projection) {
    if (!geometry::is_usable(projection, normal))
        projection = geometry::standard_projection(normal);
    const double step = 1 / static_cast<double>(displacement.cells);
    std::vector<Corner> grid;
    for (std::size_t row = 0; row <= displacement.cells; ++row) {
        const double up = static_cast<double>(row) * step;
        for (std::size_t column = 0; column <= displacement.cells; ++column) {
            const Vec3 flat =
                mix(mix(quad[0], quad[1], up), mix(quad[3], quad[2], up), static_cast<double>(column) * step);
            grid.push_back({.position = flat + normal * displacement.elevation + displacement.moves[grid.size()],
                            .texel = geometry::texel_at(projection, flat)});
        }
    }
    return grid;
}

void add_cells(std::span<const Corner> grid, std::size_t cells, const Polygon& blank, std::vector<Polygon>& triangles) {
    const auto add = [&](std::size_t a, std::size_t b, std::size_t c) {
        if (const auto plane = geometry::plane_through({grid[c].position, grid[b].position, grid[a].position})) {
            Polygon& triangle = triangles.emplace_back(blank);
            triangle.corners = {grid[a], grid[b], grid[c]};
            triangle.normal = plane->normal;
        }
    };
    for (std::size_t row = 0; row < cells; ++row) {
        for (std::size_t column = 0; column < cells; ++column) {
            const std::size_t below = row * (cells + 1) + column, above = below + cells + 1;
            if ((row + column) % 2 == 0) {
                add(below, below + 1, above + 1);
                add(below, above + 1, above);
            } else {
                add(below, below + 1, above);
                add(below + 1, above + 1, above);
            }
        }
    }
}

bool is_within_the_world(const Corner& corner) { return length(corner.position) < geometry::tolerance::world_extent; }

}  // namespace

std::vector<Polygon> displaced_triangles(const Solid& solid, Diagnostics& diagnostics) {
    std::vector<Polygon> triangles;
    if (solid.displacements.empty())
        return triangles;
    const geometry::Polyhedron shape = shape_of(solid);
    for (const Displacement& displacement : solid.displacements) {
        const auto facet = std::ranges::find(shape.facets, displacement.face, &geometry::Facet::tag);
        const geometry::Winding quad =
            facet != shape.facets.end() ? corners_from(displacement.start, facet->winding) : geometry::Winding();
        if (quad.size() != 4) {
            diagnostics.warn(
                displacement.origin, "bad-displacement",
                concat("a displacement needs a face of 4 corners, and this has ", quad.size(), "; skipped"));
            continue;
        }
        const BrushFace& face = solid.faces[displacement.face].side;
        const std::vector<Corner> grid = grid_of(displacement, quad, facet->plane.normal, face.projection);
        if (!std::ranges::all_of(grid, is_within_the_world)) {
            diagnostics.warn(displacement.origin, "bad-displacement", "this displacement is far too distant; skipped");
            continue;
        }
        add_cells(grid, displacement.cells,
                  {.material = face.material, .origin = face.origin, .smooth = true, .collides = displacement.collides},
                  triangles);
    }
    return triangles;
}

}  // namespace levelc::hammer
