// The passes that divide a level into cells, find what each can see, and bake its light. They work in map units on a
// Scene that has its polygons and hulls, and run in this order.
#pragma once

#include <levelc/context.hpp>
#include <levelc/geometry/polyhedron.hpp>

#include <span>

namespace levelc::scenery {

/// The profile keys `cells.*` and `light.*`.
std::span<const Option> options();

/// Fills in Scene::cell_tree, the cells' visible lists and each static polygon's cell. No polygon is cut.
/// Only `walls` block sight. `grid` is the step that corners are rounded to.
void find_cells(Scene& scene, std::span<const geometry::Polyhedron> walls, double grid, Context& context);

/// Cuts polygons whose corners cannot show the light on them, worst first, while no view gets too full. The pieces
/// keep their cell; their new corners are still to be rounded, and the cracks beside them to be mended.
void subdivide_for_light(Scene& scene, Context& context);

/// Sets the corners' colours. A level without any light stays as it is.
void bake_light(Scene& scene, Context& context);

/// Makes each cell's bounds those of its polygons.
void fit_cell_bounds(Scene& scene);

}  // namespace levelc::scenery
