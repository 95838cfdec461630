// Dividing a level into cells, and finding what can be seen from each. It works in map units.
#pragma once

#include "framework/passes/brushes/space.hpp"
#include "framework/passes/cells/options.hpp"
#include "framework/passes/cells/rooms.hpp"
#include "framework/passes/common/run.hpp"

namespace levelc::passes {

/// The open space around the solids and the mesh. It reads nothing of the Scene's materials and behaviour.
Rooms rooms_of(const Scene& scene, std::span<const Solid> solids, Outside outside, const CellOptions& options,
               Run& run);

/// Fills in Scene::cell_tree, the cells' visible lists and each static polygon's cell. No polygon is cut.
/// `grid` is the step that corners are rounded to.
void find_cells(Scene& scene, const Rooms& rooms, double grid, const CellOptions& options, Run& run);

/// Makes each cell's bounds those of its polygons.
void fit_cell_bounds(Scene& scene);

}  // namespace levelc::passes
