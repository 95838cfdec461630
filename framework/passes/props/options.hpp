// The profile keys `models.*` and `game.props`.
#pragma once

#include "framework/passes/props/clips.hpp"
#include "framework/passes/props/prop_traits.hpp"

#include <levelc/context.hpp>

#include <span>

namespace levelc::passes {

/// Which model the entities of a class have.
struct ModelRule {
    std::string pattern{};
    std::string key{};             // that names an entity's file
    bool by_file_keys = false;     // in place of `key`, the game's usual ones
    std::string file{};            // for an entity that names none
    bool from_definition = false;  // in place of `file`, the model of the class's definition
    double scale = 1;
    std::string scale_key{};  // read before the game's usual ones
    bool collides = false;
    bool moves = false;   // the game draws it; otherwise it is scenery
    bool always = false;  // it is stored even where no entity has it
    std::vector<ClipChoice> clips{};
    SourcePos origin{};
};

struct PropOptions {
    bool place = true;
    std::vector<ModelRule> rules{};      // the last that matches a class counts
    std::vector<std::string> folders{};  // where files are looked for, in order; each empty or ending in a slash
    std::vector<PropRule> game_rules{};
    std::string textures_folder{};  // a model names a texture with this before it, and a level without
};

std::span<const Option> prop_keys();
PropOptions prop_options(Context& context);

/// A rule with exactly this name wins over a pattern. Null if there is none.
const ModelRule* find_model_rule(std::span<const ModelRule> rules, std::string_view class_name);

}  // namespace levelc::passes
