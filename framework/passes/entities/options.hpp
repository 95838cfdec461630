// The profile keys `entities.*`, and `game.classes`.
#pragma once

#include "framework/passes/entities/class_rules.hpp"
#include "framework/passes/entities/traits.hpp"

#include <levelc/context.hpp>

#include <span>

namespace levelc::passes {

struct EntityOptions {
    Value definitions{};  // a path; empty for none
    bool keep_omitted = false;
    bool fold = true;
    bool literal = false;  // copy `origin` and `angle`, and derive nothing
    std::vector<ClassRule> classes{};
    std::vector<TraitRule> traits{};
};

std::span<const Option> entity_keys();
EntityOptions entity_options(Context& context);

}  // namespace levelc::passes
