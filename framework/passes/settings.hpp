// All that the passes take from the profile and the host, fetched once.
#pragma once

#include "framework/game/options.hpp"
#include "framework/passes/brushes/options.hpp"
#include "framework/passes/cells/options.hpp"
#include "framework/passes/common/run.hpp"
#include "framework/passes/cover/options.hpp"
#include "framework/passes/entities/definitions.hpp"
#include "framework/passes/entities/options.hpp"
#include "framework/passes/light/options.hpp"
#include "framework/passes/light/sources.hpp"
#include "framework/passes/materials/materials.hpp"
#include "framework/passes/mesh/options.hpp"
#include "framework/passes/props/model_cache.hpp"
#include "framework/passes/props/options.hpp"

#include <levelc/plugin.hpp>

namespace levelc::passes {

struct Settings {
    Needs needs;
    game::Rules rules;
    EntityOptions entities;
    PropOptions props;
    MaterialOptions materials;
    BrushOptions brushes;
    CoverOptions cover;
    MeshOptions mesh;
    CellOptions cells;
    LightOptions light;
    SceneLoader load_scene;
    ModelFiles model_files;
    LightFiles light_files;
    ImageLookup images;
    ImageForm image_form;
};

/// Both keep references to `context`.
Settings settings_of(const Needs& needs, Context& context);
Run start_run(Context& context);

}  // namespace levelc::passes
