// The profile keys `models.*`.
#pragma once

#include <levelc/context.hpp>

#include <span>

namespace levelc::passes {

/// Which model the entities of a class have.
struct ModelRule {
    std::string pattern{};
    std::vector<std::string> keys{};  // the first of these that an entity has names its file
    std::string file{};               // for an entity that has none of them
    bool from_definition = false;     // in place of `file`, the model of the class's definition
    double scale = 1;
    std::string scale_key{};  // besides `modelscale` and `modelscale_vec`
    bool collides = false;
    bool moves = false;         // the game draws it; otherwise it is scenery
    bool only_untyped = false;  // an entity with a type number is left to the game
};

struct PropOptions {
    bool place = true;
    std::vector<ModelRule> rules{};      // the last that matches a class counts
    std::vector<std::string> folders{};  // where files are looked for, in order; each empty or ending in a slash
};

std::span<const Option> prop_keys();
PropOptions prop_options(Context& context);

/// A rule with exactly this name wins over a pattern. Null if there is none.
const ModelRule* find_model_rule(std::span<const ModelRule> rules, std::string_view class_name);

}  // namespace levelc::passes
