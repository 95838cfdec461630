// The profile keys `textures.*`, `surfaces` and `game.textures`.
#pragma once

#include "framework/passes/materials/surfaces.hpp"

#include <levelc/context.hpp>

#include <span>

namespace levelc::passes {

/// For each kind of map: patterns with spaces between them, in which `*` is the texture's name.
struct MapNames {
    std::string normal{}, roughness{}, metallic{}, emission{}, occlusion{};
};

struct MaterialOptions {
    std::vector<SurfaceRule> rules{};
    std::vector<TextureRule> game_rules{};
    std::vector<Value> order{};
    bool fold_case = true;
    bool shift_by_image = true;
    bool has_paths = false;  // the user said where images are
    MapNames map_names{};
};

std::span<const Option> material_keys();
MaterialOptions material_options(Context& context);

}  // namespace levelc::passes
