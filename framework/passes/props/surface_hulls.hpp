// Collision for what has polygons and no brushes.
#pragma once

#include "framework/passes/props/options.hpp"

namespace levelc::passes {

/// Adds hulls for the props that collide, and for all the polygons of a level that has no brush. Every hull names a
/// brush, so this adds one without faces for each owner; call it once the solids are built.
void add_surface_hulls(Scene& scene, const PropOptions& options);

}  // namespace levelc::passes
