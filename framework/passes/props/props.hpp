// The models that entities name: scenery, which becomes part of the world, and those that the game draws.
#pragma once

#include "framework/passes/common/run.hpp"
#include "framework/passes/props/model_cache.hpp"
#include "framework/passes/props/options.hpp"

namespace levelc::passes {

/// Fills Scene::models, Scene::props and Record::model, and adds the models' materials. Needs the records.
/// A prop that is part of a brush entity goes straight into the mesh. A model that cannot be had is a warning.
void load_models(Scene& scene, const PropOptions& options, const ModelFiles& files, Run& run);

/// Copies each prop's polygons into the mesh, unless the writer places them itself (`shared`). They belong to the
/// world, so they get cells and light; and as they come after the culling, they hide and seal nothing.
void place_props(Scene& scene, bool shared, Run& run);

/// A polygon of a prop's model, where that prop stands.
Polygon placed_polygon(Polygon polygon, const PlacedModel& prop);

}  // namespace levelc::passes
