// Baking light into a Scene that has its polygons, hulls and cells. It works in map units.
//
// The light is worked out once, at samples spread over every polygon. The samples then decide where polygons are cut,
// and the corners get the colours whose blend comes nearest to them. So the mesh may change between the three steps,
// as long as its polygons stay in their planes.
#pragma once

#include "framework/passes/common/run.hpp"
#include "framework/passes/light/burial.hpp"
#include "framework/passes/light/lattice.hpp"
#include "framework/passes/light/options.hpp"

#include <levelc/geometry/views.hpp>

namespace levelc::passes {

/// The true light of a level. It is empty if there is nothing to bake.
struct LightSurvey {
    std::vector<Lattice> lattices{};  // one for each polygon that the mesh had
    Burial burial{};
    std::vector<geometry::View> views{};  // what a player might see
};

/// Also fills in Scene::light_grid and Scene::auto_gamma. The result refers to the Scene's hulls.
LightSurvey survey_light(Scene& scene, const LightOptions& options, Run& run);

/// Cuts polygons whose corners cannot show the light on them, worst first, while no view gets too full. The pieces
/// keep their cell; their new corners are still to be rounded, and the cracks beside them to be mended.
/// The mesh must be as it was surveyed.
void subdivide_for_light(Scene& scene, const LightSurvey& survey, const LightOptions& options, Run& run);

/// Sets the corners' colours and the polygons' highlights. A level without any light stays as it is.
void bake_light(Scene& scene, const LightSurvey& survey, Run& run);

}  // namespace levelc::passes
