// Collision for what has polygons and no brushes.
#pragma once

#include "framework/passes/entities/traits.hpp"
#include "framework/passes/props/options.hpp"

namespace levelc::passes {

/// Adds hulls for the props and the polygons that collide; in a level that is a model, all of its polygons do. There
/// are traits for each entity.
void add_surface_hulls(Scene& scene, std::span<const EntityTraits> traits, const PropOptions& options);

}  // namespace levelc::passes
