// Baking light into a Scene that has its polygons, hulls and cells. It works in map units.
//
// The light is worked out once, at samples spread over every polygon. The samples then decide where polygons are cut,
// and the corners get the light whose blend comes nearest to them. So the mesh may change between the three steps,
// as long as its polygons stay in their planes.
#pragma once

#include "framework/game/lamps.hpp"
#include "framework/passes/common/run.hpp"
#include "framework/passes/light/lattice.hpp"
#include "framework/passes/light/options.hpp"
#include "framework/passes/light/walls.hpp"

#include <levelc/geometry/views.hpp>

namespace levelc::passes {

/// The true light of a level. It is empty if there is nothing to bake.
struct LightSurvey {
    std::vector<Lattice> lattices{};  // one for each polygon that the mesh had
    double step = 0;                  // about how far apart the samples are
    Walls walls{};
    std::vector<geometry::View> views{};  // what a player might see
    double auto_gamma = 1;                // that suits those views, if the target leaves it open
};

/// Whether the samples take the light that the reader brought, so that no lamp counts.
bool keeps_own_light(const Scene& scene, const LightOptions& options);

bool has_light_to_bake(const Scene& scene, const game::LightSources& sources, const LightOptions& options);

/// For a level that has. Also fills in the probes of Scene::light. The result refers to the Scene's hulls.
LightSurvey survey_light(Scene& scene, const game::LightSources& sources, const LightOptions& options, Run& run);

/// Cuts polygons whose corners cannot show the light on them, worst first, while no view gets too full. The pieces
/// keep their cell; their new corners are still to be rounded, and the cracks beside them to be mended.
/// The mesh must be as it was surveyed. Returns whether it cut any.
bool subdivide_for_light(Scene& scene, const LightSurvey& survey, const LightOptions& options, Run& run);

/// Gives each polygon that takes light a face in Scene::light. A level without any light gets none.
void bake_corners(Scene& scene, const LightSurvey& survey, const LightOptions& options, Run& run);

/// The same for a target that takes lightmaps, which it fills in too.
void bake_lightmaps(Scene& scene, const LightSurvey& survey, const LightOptions& options, Run& run);

}  // namespace levelc::passes
