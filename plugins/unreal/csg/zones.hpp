// Zones: the parts of open space that portals divide.
#pragma once

#include "plugins/unreal/csg/csg_state.hpp"

#include <optional>

namespace levelc::csg {

/// The cells of each seed's zone. Nothing for a seed that is in no cell, and no cells for one whose zone an earlier
/// seed has. The cells must not overlap, and no portal may pass through one.
std::vector<std::optional<std::vector<Polyhedron>>> flood_zones(std::span<const Polyhedron> cells,
                                                                const FragmentIndex& portals, Points seeds,
                                                                CsgState& state);

}  // namespace levelc::csg
