// Where in a cell an eye can be. Lengths are map units.
#pragma once

#include "plugins/ds/compiler/scenery.hpp"

#include <levelc/geometry/polyhedron.hpp>

#include <random>

namespace levelc::lunx {

/// Convex pieces, which may hold some solid too.
using EyeSpace = std::vector<geometry::Polyhedron>;

/// One for each cell. They end a little beyond the level's brushes and entities.
std::vector<EyeSpace> spaces_of_cells(const lunx_level& level);

Box bounds_of(const EyeSpace& space);

/// The parts in front of a plane and behind it.
std::array<EyeSpace, 2> halves_of(const EyeSpace& space, const Plane& plane);

/// Places in the open; there may be none.
struct Eyes {
    std::vector<Vec3> spread{};  // corners above all, each as far as can be from those before it
    std::vector<Vec3> random{};  // evenly by volume
};

/// At most `count` of each kind.
Eyes eyes_in(const lunx_level& level, const EyeSpace& space, std::size_t count, std::mt19937& random);

/// Up to `most` places in the middles of pieces, the largest first, that are out of sight of `eyes` and of each other.
std::vector<Vec3> eyes_for_nooks(const lunx_level& level, const EyeSpace& space, std::vector<Vec3> eyes,
                                 std::size_t most);

/// Whether no solid of the world lies between a point and the nearest one of a box.
bool is_in_line_with(const lunx_level& level, const Vec3& point, const Box& box);

/// From 0 to 1. The standard fixes an engine's output, but not that of its distributions.
inline double random_share(std::mt19937& random) { return static_cast<double>(random()) * 0x1p-32; }

}  // namespace levelc::lunx
