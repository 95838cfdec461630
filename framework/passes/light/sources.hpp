// Gathering all that shines in a level, from its entities, its shaders and the files beside it.
#pragma once

#include "framework/game/lamps.hpp"
#include "framework/game/options.hpp"
#include "framework/passes/materials/images.hpp"

namespace levelc::passes {

/// Finds a file beside the level or in its game's folder. A `*` in the name stands for the level's own name.
using FileBesideLevel = std::function<std::optional<File>(std::string_view name)>;

struct LightFiles {
    FileBesideLevel beside_level{};
    std::function<std::optional<File>()> palette{};
};

/// Also fills in the lamps and suns of Scene::behaviour, and marks the materials that their shaders leave unlit.
game::LightSources find_light_sources(Scene& scene, const game::Rules& rules, const ImageLookup& images,
                                      const LightFiles& files, Diagnostics& diagnostics);

/// Games show a liquid at full brightness, unless it has a shader that takes light.
void leave_liquids_unlit(Scene& scene, const ImageLookup& images);

/// Gives each drawn material an image of what glows on it, if anything does: from its shader, from an image beside its
/// own, or from its pixels that have the palette's fullbright colours.
void find_emission(Scene& scene, const game::LightModel& model, const ImageLookup& images, const LightFiles& files);

/// One warning for each key or shader keyword that the game's compiler would act on, and this stage does not.
void warn_of_ignored_keys(const Scene& scene, const game::LightSources& sources, const ImageLookup& images,
                          Diagnostics& diagnostics);

}  // namespace levelc::passes
