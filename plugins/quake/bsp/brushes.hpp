// Making the Scene's brushes, and those that Quake 2 and 3 store.
#pragma once

#include "plugins/quake/bsp/source.hpp"

#include <levelc/geometry/polyhedron.hpp>

namespace levelc::bsp {

/// A face on a plane of the instance's model. Without a mapping, it gets the one that an editor would give it.
BrushFace face_on(const Plane& plane, Index material, const Mapping* mapping, const Instance& instance);

/// A brush that is not drawn, with one material all over.
Brush brush_of(const geometry::Polyhedron& shape, Index material, const Instance& instance, const Source& source);

/// Whether the solid is too thin to be a brush.
bool is_sliver(const geometry::Polyhedron& shape);

/// They are not drawn. Those that only steered the compiler, or that only bots heed, are left out.
std::vector<Brush> stored_brushes(const Source& source, unsigned jobs);

/// Gives back the origin brush to each entity that turns about a point, and a box to a trigger that has only bounds.
void add_marker_brushes(const Source& source, Scene& scene);

}  // namespace levelc::bsp
